import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderOf, namesOf, write } from "../notes/vault.ts";
import { runCli } from "../support/cli.ts";
import { fixture, pdfFile, served, servedNote, wordFile, wordParagraph } from "./served.ts";

describe("the same minutes", () => {
  const gist = ({ date, isEvent, people, passages }) => ({
    ...{ date, isEvent, people },
    passages: passages.map(({ kind, text, speaker }) => [kind, text, speaker]),
  });

  test.each(["html", "docx", "pdf"])("as .%s give what they give as Markdown", async (ending) => {
    const expected = await servedNote("a.md", fixture("minutes.md"));
    expect([expected.date.slice(0, 10), expected.people.length]).toEqual(["2026-04-14", 7]);
    expect(expected.passages.filter(({ kind }) => /DECISION|TASK/.test(kind))).toHaveLength(6);
    const { notes, warnings } = await served({ [`a.${ending}`]: fixture(`minutes.${ending}`) });
    expect(gist(notes[`a.${ending}`])).toEqual(gist(expected));
    expect(notes[`a.${ending}`].passages.filter(({ line }) => line !== null)).toEqual([]);
    expect(warnings).toEqual([]);
  });

  test("as a PDF are cited by page and headings", async () => {
    const dir = folderOf({ "a.pdf": fixture("minutes.pdf") });
    const { stdout } = await runCli(["ask", "--notes", dir, "Who books the ferry?"]);
    expect(stdout).toContain("a.pdf  2026-04-14  Page 2 > Harbour rowing club > Action items");
  });

  test.each([
    ["CRLF and a byte-order mark", (html) => `\uFEFF${html.replaceAll("\n", "\r\n")}`],
    ["tags in capitals", (html) => html.replace(/<\/?\w+/g, (tag) => tag.toUpperCase())],
    ["NFD and no-break spaces", (html) => html.normalize("NFD").replaceAll(", ", ",&nbsp; ")],
    ["no optional end tags", (html) => html.replace(/<\/(?:p|li|t[dhr]|body|html)>/g, "")],
    ["UTF-16", (html) => Buffer.from(`\uFEFF${html}`, "utf16le").swap16()],
  ])("as HTML give the same with %s", async (_, save) => {
    const html = fixture("minutes.html").toString();
    expect(gist(await servedNote("a.HTM", save(html)))).toEqual(gist(await servedNote("a.html", html)));
  });
});

test("a file that is not Markdown is never a page, nor does it take a link from one", async () => {
  const { notes, list } = await served({ "Ferry.txt": "It is old.", "Plan.md": "Take the [[Ferry]]." });
  expect(notes["Ferry.txt"]).toMatchObject({ isEvent: false, page: null, texts: ["It is old."] });
  expect(await list()).toContainEqual(
    expect.objectContaining({ canonicalName: "Ferry", extractionStatus: "UNWRITTEN" }),
  );
  expect(namesOf(await list()).sort()).toEqual(["Ferry", "Plan"]);
});

test("a new page is found in a Word file that has not changed", async () => {
  const { dir, get } = await served({ "a.docx": fixture("minutes.docx") }, { freshSeconds: 0 });
  write(dir, { "Regatta.md": "" });
  expect((await get('page(name: "Regatta") { mentionCount }')).page.mentionCount).toBe(1);
});

test.each([
  ["a.pdf", (text) => pdfFile(`BT /F 12 Tf 50 700 Td (${text}) Tj ET`)],
  ["a.docx", (text) => wordFile(wordParagraph(text))],
])("%s may be edited, broken and mended while it is served", async (path, fileOf) => {
  const { dir, get } = await served({ "B.md": "", [path]: fileOf("One.") }, { freshSeconds: 0 });
  async function after(content) {
    write(dir, { [path]: content });
    const { caveats, nodes } = (await get("notes { caveats { code } nodes { passages { nodes { text } } } }")).notes;
    return [
      ...caveats.map(({ code }) => code),
      ...nodes.flatMap(({ passages }) => passages.nodes.map(({ text }) => text)),
    ];
  }
  expect(await after(fileOf("Two."))).toEqual(["Two."]);
  expect(await after("half saved")).toEqual(["SKIPPED_FILES"]);
  expect(await after(fileOf("Three."))).toEqual(["Three."]);
});

test("with whole notes off, only Markdown is read, and no other file is warned of", async () => {
  const files = {
    "Ferry.md": "",
    "2026-04-14.txt": "The Ferry.",
    "a.docx": fixture("minutes.docx"),
    "b.pdf": "broken",
  };
  const { notes, warnings } = await served(files, { wholeNotes: false });
  expect([notes, warnings]).toEqual([{}, []]);
});

test("Word's hidden text is not read, and a scan in Word is skipped", async () => {
  const hidden = "<w:r><w:rPr><w:vanish/><w:b/></w:rPr><w:t>No</w:t></w:r>";
  const shown = '<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>Yes</w:t></w:r>';
  const picture =
    '<w:r><w:pict><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" r:id="1"/></w:pict></w:r>';
  const links =
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="1" Target="a.png"/></Relationships>';
  const { notes, warnings } = await served({
    "a.docx": wordFile(`<w:p>${hidden}${shown}</w:p>`),
    "b.docx": wordFile(`<w:p>${picture}</w:p>`, { "word/_rels/document.xml.rels": Buffer.from(links) }),
  });
  expect([notes["a.docx"].texts, warnings]).toEqual([["Yes"], [expect.stringMatching(/b.docx: skipped: .*scan/)]]);
});

test("a PDF's table may have columns that nearly touch", async () => {
  const cells = [
    ["Present", 50, 700],
    ["Name", 50, 680],
    ["Role", 200, 680],
    ["Noor Haddad", 50, 660],
    ["Chair", 129, 660],
    ["Piet Ekdahl", 50, 640],
    ["Clerk", 129, 640],
  ];
  const content = cells.map(([text, x, y]) => `BT /F 12 Tf ${x} ${y} Td (${text}) Tj ET`).join("\n");
  expect((await servedNote("2026-04-14.pdf", pdfFile(content))).people).toEqual(["Noor Haddad", "Piet Ekdahl"]);
});

describe("plain text", () => {
  test("has lists, underlined headings and lines, and no other markup", async () => {
    const text = "Sync\n====\n    Use *two* [[oars]]\n    each.\n\nAction items:\n• Oil the gate\n  soon\n- [x] Pay";
    const { passages } = await servedNote("2026-04-14.txt", text);
    expect(passages.map(({ line, kind, text }) => [line, kind, text])).toEqual([
      [1, "HEADING", "Sync"],
      [3, "TEXT", "Use *two* [[oars]] each."],
      [6, "TEXT", "Action items:"],
      [7, "OPEN_TASK", "Oil the gate soon"],
      [9, "DONE_TASK", "Pay"],
    ]);
  });
});

describe("HTML", () => {
  test.each([
    ["<script>a()</script><style>p{}</style><nav>Home</nav><p hidden>No</p><p>Yes</p>", ["Yes"]],
    ['<p><span class="icon"><span>N</span></span>Noor</p>', ["Noor"]],
    ["<dl><dt>Present<dd><p>Noor</p><dt>Regrets:<dd>Piet</dl>", ["Present: Noor", "Regrets: Piet"]],
    ['<span class="user">Noor</span><span class="user">Piet</span>', ["Noor, Piet"]],
    ["One<br>two<br><br>Three", ["One two", "Three"]],
    ["<pre>One\ntwo\n\nThree</pre><pre><code>a()</code></pre>", ["One two", "Three"]],
    ["<table><tr><td>1<td><p>One</p><p>Two</p></table>", ["1", "One", "Two"]],
    ["<title>Sync</title><p>&lt;b&gt; **stays**</p>", ["Sync", "<b> **stays**"]],
  ])("%s is %j", async (html, texts) => {
    expect((await servedNote("a.html", html)).texts).toEqual(texts);
  });

  test("has tasks as forms, Notion, Confluence and typists write them", async () => {
    const html = `<ul><li><input type=checkbox checked>A<li><div class="checkbox checkbox-off"></div> B
      <li class="checked" data-inline-task-id="1">C</ul><p>☐ D</p>`;
    const { passages } = await servedNote("a.html", html);
    expect(passages.map(({ kind, text }) => kind[0] + text)).toEqual(["DA", "OB", "DC", "OD"]);
  });

  test("fetches nothing", async () => {
    const asked = [];
    const server = createServer((request, response) => response.end(String(asked.push(request.url))));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${server.address().port}/`;
    const html = `<link rel=stylesheet href=${url}><script src=${url}></script><img src=${url}><iframe src=${url}></iframe>Yes`;
    expect([(await servedNote("a.html", html)).texts, asked]).toEqual([["Yes"], []]);
  });
});

test("JSON that is no transcript is no note, and draws no warning", async () => {
  const { notes, warnings } = await served({
    "A.md": "Text.",
    "route.json": '{"segments": [{"start": "Oslo", "text": "north"}]}',
    "comments.json": "// settings\n{}",
    "latin.json": Buffer.from('"é"', "latin1"),
  });
  expect([Object.keys(notes), warnings]).toEqual([["A.md"], []]);
});

test.each([
  ["a.docx", "broken", () => fixture("minutes.docx").subarray(0, 3000)],
  ["a.docx", "encrypted", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  ["a.docx", "30 MB once unzipped", () => wordFile(wordParagraph(" ".repeat(30 * 2 ** 20)))],
  ["a.pdf", "broken", () => "%PDF-1.4\nnothing"],
  ["a.pdf", "encrypted", () => fixture("locked.pdf")],
  ["a.pdf", "scan", () => fixture("blank.pdf")],
  ["A.pdf", "64 MB once unzipped", () => pdfFile(" ".repeat(65 * 2 ** 20), 2)],
  ["a.json", "larger than 10 MB", () => `{"segments": [{"start": 0, "text": "${"a ".repeat(6e6)}"}]}`],
  ["a.html", "inside one another", () => "<b>".repeat(100_000)],
  ["a.html", "not UTF-8", () => Buffer.from("<p>café", "latin1")],
  ["a.txt", "not UTF-8", () => Buffer.from("text", "utf16le")],
  ["a.json", "not well-formed", () => '{"segments": [{"start": 0, "text": "Cut'],
])("%s is skipped and counted, and costs no other file: %s", async (path, cause, content) => {
  const { notes, warnings, get } = await served({ "Good.docx": wordFile(wordParagraph("Fine.")), [path]: content() });
  expect(Object.keys(notes)).toEqual(["Good.docx"]);
  expect(warnings).toEqual([expect.stringMatching(`${path}: skipped: .*${cause}`)]);
  expect((await get("notes { caveats { code count } }")).notes.caveats).toEqual([{ code: "SKIPPED_FILES", count: 1 }]);
});

describe("Markdown", () => {
  test("may be UTF-16", async () => {
    expect((await servedNote("A.md", Buffer.from("\uFEFF# 회의\r\nText.", "utf16le"))).texts).toEqual([
      "회의",
      "Text.",
    ]);
  });

  test("loses Logseq's markup and a heading's anchor", async () => {
    const text = `## Tides {#tides}\n- {{query (and [[Buoy]])}}\n- ^^High^^ at \`^^noon^^\`\n- #+BEGIN_QUOTE\n  Row.\n  #+END_QUOTE\n- {{embed [[Ferry]]}}`;
    const { notes, list } = await served({ "A.md": text });
    expect(notes["A.md"].texts).toEqual(["Tides", "High at ^^noon^^", "Row.", "Ferry"]);
    expect(namesOf(await list()).sort()).toEqual(["A", "Ferry"]);
  });

  test("from Excalidraw gives only the drawing's text", async () => {
    const text = `---\nexcalidraw-plugin: raw\n---\n==⚠ Switch to EXCALIDRAW VIEW in the menu. ⚠==\n\n# Text Elements\nSlipway ^k3Jd82Lq\n\n# Embedded files\n${"4e".repeat(20)}: [[boat.png]]\n`;
    expect((await servedNote("Yard.excalidraw.md", text)).passages).toMatchObject([{ text: "Slipway", line: 7 }]);
  });
});
