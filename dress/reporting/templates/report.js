"use strict";

const PAGE = 20;
const byId = (id) => document.getElementById(id);
const testSets = JSON.parse(byId("output-data").textContent);
let limit = PAGE;

// Text only ever enters the page as text nodes.
function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// A piece is kept text, or a pair of the text taken out and the text put in.
const written = (pieces) => pieces.map((piece) => (Array.isArray(piece) ? piece[1] : piece)).join("");

function marked(piece) {
  if (!Array.isArray(piece)) return [piece];
  const [out, put] = piece.map((text) => text.trim());
  return [
    ...(out ? [" ", element("del", [out]), " "] : []),
    ...(put ? [piece[1].startsWith(put) ? "" : " ", element("ins", [put])] : []),
  ];
}

function row(name, content, sari = "") {
  const text = Object.assign(element("td", content), { dir: "auto" });
  return element("tr", [element("th", [name]), text, element("td", [sari], "number")]);
}

function sentence(testSet, systems, index) {
  const rows = [
    row(`Sentence ${index}`, [testSet.sources[index]]),
    row("First reference", [testSet.references[index]]),
    ...systems.map((system) =>
      row(system.name, system.outputs[index].flatMap(marked), system.sari[index].toFixed(1))),
  ];
  return element("table", rows, "sentence");
}

function show() {
  const testSet = testSets[byId("test-set").selectedIndex];
  const chosen = byId("system").selectedIndex;
  const systems = chosen ? [testSet.systems[chosen - 1]] : testSet.systems;
  const wanted = byId("search").value.trim().toLowerCase();
  const texts = (index) => [
    testSet.sources[index],
    testSet.references[index],
    ...systems.map((system) => written(system.outputs[index])),
  ];
  const sari = (index) => systems.reduce((sum, system) => sum + system.sari[index], 0);
  const found = [...testSet.sources.keys()]
    .filter((index) => !wanted || texts(index).some((text) => text.toLowerCase().includes(wanted)))
    .sort((a, b) => Number(byId("order").value) * (sari(a) - sari(b)));

  const held = testSet.sources.length;
  const cut = held < testSet.total ? `, which are the first of ${testSet.total}` : "";
  byId("found").textContent = `${found.length} of ${held} sentences${cut}.`;
  byId("sentences").replaceChildren(...found.slice(0, limit).map((i) => sentence(testSet, systems, i)));
  byId("more").hidden = found.length <= limit;
}

function listSystems() {
  const before = byId("system").value;
  const names = ["all systems", ...testSets[byId("test-set").selectedIndex].systems.map((s) => s.name)];
  byId("system").replaceChildren(...names.map((name) => new Option(name, name, false, name === before)));
}

function openTarget() {
  const target = byId(location.hash.slice(1));
  if (target?.tagName === "DETAILS") target.open = true;
}

byId("test-set").append(...testSets.map((testSet) => new Option(testSet.title)));
byId("test-set").addEventListener("input", listSystems);
document.querySelector(".controls").addEventListener("input", () => {
  limit = PAGE;
  show();
});
byId("more").addEventListener("click", () => {
  limit += 5 * PAGE;
  show();
});
addEventListener("hashchange", openTarget);
listSystems();
show();
openTarget();
