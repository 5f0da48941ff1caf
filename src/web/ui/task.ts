import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../core/text/text.js";

/** Neither is there while the task runs. */
export interface TaskResult<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Runs a task once, after the component has first been drawn, and calls it off if the component goes. */
export function useTask<Value>(task: (signal: AbortSignal) => Promise<Value>): TaskResult<Value> {
  const [result, setResult] = useState<TaskResult<Value>>({});
  useEffect(() => {
    const leaving = new AbortController();
    task(leaving.signal).then(
      (value) => setResult({ value }),
      (error) => setResult({ error: messageOf(error) }),
    );
    return () => leaving.abort();
  }, []);
  return result;
}
