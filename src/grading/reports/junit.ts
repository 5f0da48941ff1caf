import XmlBuilder from "fast-xml-builder";
import type { Mark } from "../grade.js";
import { byGroup, describeMark } from "./text.js";

export const looksLikeJunit = (start: string): boolean => start.includes("<testsuite");

/** What XML cannot hold even as an entity. A mark's control characters are spelt out already. */
const NOT_XML = /[\uFFFE\uFFFF\p{Cs}]/gu;

const counts = (marks: readonly Mark[]): object => ({
  "@_tests": marks.length,
  "@_failures": marks.filter(({ passed }) => !passed).length,
});

function testcase(mark: Mark): object {
  const { id, group, passed, about, quality } = mark;
  return {
    "@_classname": group,
    "@_name": id.slice(group.length + 1),
    ...(!passed && { failure: { "@_message": about, "#text": describeMark(mark) } }),
    ...(passed && quality && { "system-out": `Score ${quality.score}, beside the champion's ${quality.champion}.` }),
  };
}

export function junitReport(marks: readonly Mark[]): string {
  const testsuite = byGroup(marks).map(([name, own]) => ({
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
    testsuites: { "@_name": "fogwalk", ...counts(marks), testsuite },
  });
  return xml.replace(NOT_XML, "\uFFFD");
}
