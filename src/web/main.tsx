import { render } from "preact";
import { App } from "./app.js";
import { DATA_ID, type PageData } from "./page-data.js";

const data: PageData = JSON.parse(document.getElementById(DATA_ID)?.textContent || '{"show":"play"}');
render(<App data={data} />, document.body);
