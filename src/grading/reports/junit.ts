import XmlBuilder from "fast-xml-builder";
import { OutputFile } from "../../system/output-file.js";
import type { CaseResult, Grade } from "../result.js";
import { byGroup } from "../result.js";
import { describeCase } from "./text.js";

export const openJunitFile = (path: string): OutputFile =>
  new OutputFile(path, { name: "an earlier report of this kind", recognises: (start) => start.includes("<testsuite") });

/** What XML cannot hold even as an entity. A result's control characters are spelt out already. */
const NOT_XML = /[\uFFFE\uFFFF\p{Cs}]/gu;

const counts = (cases: readonly CaseResult[]): object => ({
  "@_tests": cases.length,
  "@_failures": cases.filter(({ passed }) => !passed).length,
  "@_time": cases.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3),
});

function testcase(result: CaseResult): object {
  const { id, group, passed, about, quality } = result;
  return {
    "@_classname": group,
    "@_name": id.slice(group.length + 1),
    "@_time": result.seconds.toFixed(3),
    ...(!passed && { failure: { "@_message": about, "#text": describeCase(result) } }),
    ...(passed &&
      quality?.champion !== undefined && {
        "system-out": `Score ${quality.score}, beside the champion's ${quality.champion}.`,
      }),
  };
}

export function junitReport({ cases }: Grade): string {
  const testsuite = byGroup(cases).map(([name, own]) => ({
    "@_name": name,
    ...counts(own),
    testcase: own.map(testcase),
  }));
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  const xml = builder.build({
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { "@_name": "fogwalk", ...counts(cases), testsuite },
  });
  return xml.replace(NOT_XML, "\uFFFD");
}
