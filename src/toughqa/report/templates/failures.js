const PAGE_SIZE = 10;

// Strings become text nodes, so nothing in a passage is parsed as HTML.
function createElement(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// Offsets count code points.
function findMatches(text, query) {
  if (!query) return [];
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu");
  return [...text.matchAll(pattern)].map((match) => {
    const start = Array.from(text.slice(0, match.index)).length;
    return [start, start + Array.from(match[0]).length];
  });
}

function createHighlightedText(tag, className, text, highlights, query) {
  const characters = Array.from(text);
  const rangesByClass = { ...highlights, match: findMatches(text, query) };
  const offsets = [0, characters.length, ...Object.values(rangesByClass).flat(2)];
  const boundaries = [...new Set(offsets)].sort((a, b) => a - b);
  const spans = boundaries.slice(1).map((end, index) => {
    const start = boundaries[index];
    const classNames = Object.keys(rangesByClass).filter((name) =>
      rangesByClass[name].some(([from, to]) => from <= start && end <= to));
    return createElement("span", classNames.join(" "), characters.slice(start, end).join(""));
  });
  return createElement(tag, className, ...spans);
}

function createPredictionPanel(heading, prediction, query) {
  const createAnswer = (className, text) => createHighlightedText("span", className, text, {}, query);
  return createElement("div", "panel",
    createElement("h4", "", heading),
    createHighlightedText("p", "question", prediction.question, prediction.questionHighlights, query),
    createElement("p", "", "Expected ", createAnswer("gold", prediction.expected)),
    createElement("p", "", "Answered ", createAnswer("predicted", prediction.answer),
      prediction.isWrong ? " ✗ wrong" : " ✓ right"),
    createHighlightedText("p", "passage", prediction.passage, prediction.passageHighlights, query));
}

function createWeightedSpan([text, weight]) {
  const node = createElement("span", weight < 0 ? "against" : "for", text);
  node.style.setProperty("--opacity", Math.abs(weight));
  return node;
}

function createWeightsPanel(paragraphs) {
  return createElement("div", "panel",
    createElement("h4", "", "Words for (blue) and against (orange) the wrong answer"),
    ...paragraphs.map((segments) => createElement("p", "weights", ...segments.map(createWeightedSpan))));
}

function quoteForShell(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function createExplainCommand(command, { question, passage }) {
  const value = `${command} --method lime --question=${quoteForShell(question)} --context=${quoteForShell(passage)}`;
  const textarea = Object.assign(createElement("textarea", ""), { value, readOnly: true, ariaLabel: "Command" });
  return createElement("details", "export",
    createElement("summary", "", "The command that explains this answer"),
    textarea, createElement("button", "copy", "Copy"));
}

function createFailureCard({ model, suite, id, original, prediction, weights }, command, query) {
  const panels = original
    ? [createPredictionPanel("Original", original, query), createPredictionPanel("Changed", prediction, query)]
    : [createPredictionPanel("Question", prediction, query)];
  if (weights.length) panels.push(createWeightsPanel(weights));
  return createElement("article", "failure",
    createElement("h3", "", `${suite} · ${model} `, createHighlightedText("small", "", id, {}, query)),
    createElement("div", "panels", ...panels),
    ...(command && prediction.isComplete ? [createExplainCommand(command, prediction)] : []));
}

async function loadFailureData() {
  const bytes = Uint8Array.from(atob(document.getElementById("failure-data").textContent), (c) => c.charCodeAt(0));
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const prediction of data.predictions) {
    prediction.passage = data.passages[prediction.passage];
    const { question, expected, answer, passage } = prediction;
    prediction.searchText = [question, expected, answer, passage].join("\n").toLowerCase();
  }
  for (const failure of data.failures) {
    for (const key of ["prediction", "original"]) failure[key] = data.predictions[failure[key]];
  }
  return data;
}

const filterForm = document.getElementById("filters");
const showMoreButton = document.getElementById("show-more");
const failureData = loadFailureData();
const templateSuites = new Set([...document.getElementById("template-suites").children].map(({ value }) => value));
let visibleCount = PAGE_SIZE;

function readFilters() {
  const { model, suite, search, causedByEdit } = filterForm.elements;
  return { model: model.value, suite: suite.value, search: search.value, causedByEdit: causedByEdit.checked };
}

function applyFilters({ model = "", suite = "", search = "", causedByEdit = false }) {
  const { elements } = filterForm;
  [elements.model.value, elements.suite.value, elements.search.value] = [model, suite, search];
  elements.causedByEdit.checked = causedByEdit;
  visibleCount = PAGE_SIZE;
  renderFailures();
}

async function renderFailures() {
  const { failures, omitted, commands } = await failureData;
  const { model, suite, search, causedByEdit } = readFilters();
  const query = search.trim().toLowerCase();
  const isInGroup = (entry) => templateSuites.has(entry.suite) === templateSuites.has(suite);
  const isSelected = (entry) => isInGroup(entry) && ["", entry.model].includes(model) && ["", entry.suite].includes(suite);
  const matches = failures.filter((failure) => isSelected(failure) && (failure.isCausedByEdit || !causedByEdit) &&
    [failure.id.toLowerCase(), failure.prediction.searchText, failure.original?.searchText].some(
      (text) => text?.includes(query)));
  const countOmitted = (entries) => entries.reduce((total, { count }) => total + count, 0);
  const omittedCount = countOmitted(omitted.filter(isSelected));
  const formatCount = (count) => count.toLocaleString("en");
  const groupCount = failures.filter(isInGroup).length + countOmitted(omitted.filter(isInGroup));
  const templateCount = suite ? 0 : failures.length + countOmitted(omitted) - groupCount;
  document.getElementById("failure-count").textContent =
    `${formatCount(matches.length)} of ${formatCount(groupCount)} failures` +
    (templateCount ? `; the ${formatCount(templateCount)} on templates are listed apart, under Suite` : "") +
    (omittedCount ? `; another ${formatCount(omittedCount)} are only in failures.csv, and were not searched` : "");
  document.getElementById("failure-list").replaceChildren(
    ...matches.slice(0, visibleCount).map((failure) => createFailureCard(failure, commands[failure.model], query)));
  showMoreButton.hidden = matches.length <= visibleCount;
}

filterForm.addEventListener("submit", (event) => event.preventDefault());
filterForm.addEventListener("input", () => applyFilters(readFilters()));
showMoreButton.addEventListener("click", () => { visibleCount += PAGE_SIZE; renderFailures(); });
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-suite]");
  if (link) applyFilters({ ...link.dataset });
});
// Back restores the history entry's state, whereas browsers restore a form's values at different times.
for (const type of ["input", "click"]) {
  addEventListener(type, () => {
    const openIds = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
    history.replaceState({ filters: readFilters(), openIds }, "");
  });
}
for (const id of history.state?.openIds ?? []) document.getElementById(id).open = true;
applyFilters(history.state?.filters ?? {});
