import type { Content } from "../page-data.js";

// Dropped files are too large for the tab's own storage, so IndexedDB keeps them, by the time of their drop.

const STORE = "dropped";
const KEPT_MS = 7 * 24 * 3600 * 1000;

const inMemory = new Map<number, Content>();

async function transact<Value>(ask: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("fogwalk", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise<Value>((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    store.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
    const request = ask(store);
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** Returns the content's id, and whether it will outlive a reload. */
export async function storeContent(content: Content): Promise<{ id: number; lasts: boolean }> {
  const id = Date.now();
  inMemory.set(id, content);
  const lasts = await transact((store) => store.put(content, id)).then(Boolean, () => false);
  if (lasts) inMemory.delete(id);
  return { id, lasts };
}

export async function loadContent(id: number): Promise<Content> {
  const content = inMemory.get(id) ?? (await transact<Content | undefined>((store) => store.get(id)).catch(() => {}));
  if (!content) throw new Error("This browser does not hold the files that were dropped here. Drop them again.");
  return content;
}
