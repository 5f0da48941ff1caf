import { render } from "preact";
import { App } from "./app.js";
import { DATA_ID, type PageData } from "./page-data.js";

const EMPTY: PageData = { content: { show: "map", mode: "play" } };

const json = document.getElementById(DATA_ID)?.textContent;
const data: PageData = json ? JSON.parse(json) : EMPTY;
render(<App data={data} />, document.body);
