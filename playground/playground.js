// Joins the page to the library, which main.cpp offers.
const byId = (id) => document.getElementById(id);
const form = byId("settings");
const stage = byId("stage");
const atlas = byId("atlas");

const LARGEST_FONT_BYTES = 128 << 20;
const MOST_DOUBTS = 5;
const FRAMES_TO_MAKE_ROOM = 3;

let library;
let isContextLost = false;
let isFrameRequested = false;
let retries = 0;

function readSettings() {
  const settings = { pixelRatio: devicePixelRatio };
  for (const { name, type, value, checked } of form.querySelectorAll("[name]")) {
    if (type === "checkbox") settings[name] = checked;
    else settings[name] = type === "textarea" ? value : Number(value.replace("#", "0x"));
  }
  settings.width = stage.width / devicePixelRatio;
  settings.height = stage.height / devicePixelRatio;
  return settings;
}

function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function showAtlas() {
  const texels = new Uint8ClampedArray(library.atlas());
  const side = Math.sqrt(texels.length / 4);
  resize(atlas, side, side);
  atlas.getContext("2d").putImageData(new ImageData(texels, side), 0, 0);
}

function showStatistics(milliseconds) {
  const { occupancy, uploaded, ...counts } = library.statistics();
  for (const [name, count] of Object.entries(counts)) byId(name).textContent = count.toLocaleString("en");
  byId("occupancy").textContent = `${Math.round(100 * occupancy)}%`;
  byId("uploaded").textContent = `${Math.round(uploaded / 1024).toLocaleString("en")} KiB`;
  byId("time").textContent = `${milliseconds.toFixed(1)} ms`;
}

function showDoubts() {
  const doubts = library.doubts(form.elements.text.value).slice(0, MOST_DOUBTS);
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  byId("doubts").replaceChildren(...doubts.map(item));
}

function drawFrame(now) {
  isFrameRequested = false;
  if (isContextLost) return;
  if (form.elements.animate.checked) {
    form.elements.zoom.value = 2 ** (0.8 * Math.sin(now / 1500));
    requestFrame();
  }
  for (const output of form.querySelectorAll("output")) output.value = output.previousElementSibling.value;
  resize(stage, Math.round(stage.clientWidth * devicePixelRatio), Math.round(stage.clientHeight * devicePixelRatio));
  const settings = readSettings();
  const start = performance.now();
  const problem = library.draw(settings);
  showStatistics(performance.now() - start);
  showAtlas();
  byId("problem").textContent = problem;
  // A full atlas is packed anew between frames, so what was left out may fit in the next.
  retries = problem && retries < FRAMES_TO_MAKE_ROOM ? retries + 1 : 0;
  if (retries > 0) requestFrame();
}

function requestFrame() {
  if (!isFrameRequested) requestAnimationFrame(drawFrame);
  isFrameRequested = true;
}

/** Returns what went wrong, or nothing. */
async function addFont(name, blob) {
  if (blob.size > LARGEST_FONT_BYTES) return `${name}: it is past the limit of ${LARGEST_FONT_BYTES >> 20} MiB`;
  const bytes = await blob.arrayBuffer().catch(() => null);
  const { names, error } = bytes ? library.addFont(bytes) : { error: "it cannot be read as a file" };
  if (error) return `${name}: ${error}`;
  byId("fonts").textContent = names;
  requestFrame();
  return "";
}

async function addFiles(files) {
  const errors = [];
  for (const file of files) errors.push(await addFont(file.name, file));
  byId("font-error").textContent = errors.filter(Boolean).join("; ");
}

function listen() {
  form.addEventListener("input", requestFrame);
  form.elements.text.addEventListener("input", showDoubts);
  new ResizeObserver(requestFrame).observe(stage);
  byId("file").addEventListener("change", ({ target }) => {
    addFiles([...target.files]);
    target.value = "";
  });

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    addFiles([...event.dataTransfer.files]);
  });

  stage.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or it is never restored
    isContextLost = true;
    library.contextWasLost();
    byId("problem").textContent = "The browser has taken the WebGL context away.";
  });
  stage.addEventListener("webglcontextrestored", () => {
    isContextLost = false;
    requestFrame();
  });
}

async function start() {
  const [loaded, font] = await Promise.all([loadGlyphcache(), fetch("font.ttf")]);
  library = loaded;
  const version = library.openContext();
  if (version === 0) throw new Error("this browser has no WebGL");
  byId("webgl").textContent = `WebGL ${version}`;
  const error = font.ok ? await addFont("font.ttf", await font.blob()) : `font.ttf: ${font.statusText}`;
  if (error) throw new Error(error);
  if (devicePixelRatio > 1.5) form.elements.atlasSide.value = 1024;
  listen();
}

start().catch((error) => (byId("problem").textContent = `The playground cannot start: ${error.message}`));
