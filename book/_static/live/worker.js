// Runs pokerlib under Pyodide. Each panel has one job at most: a new request replaces the old.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const STALE = 72; // Emscripten's ESTALE

const jobs = new Map(); // by panel, in the order of their turns
const drops = new Map(); // the reader's files that are not mounted yet, by control
const mounted = new Map();
let replies = null;
let disk = null;
let chardet = null; // the promise of it, once a panel has needed it

const fail = (error) => postMessage({ failed: String(error.message ?? error) });

// If its WebAssembly does not arrive, Pyodide only warns, and then waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...parts) => {
  const instance = instantiateStreaming(...parts);
  instance.catch(fail);
  return instance;
};

async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

function install(python, archives) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

async function start() {
  const [python, ...archives] = await Promise.all([
    loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href }),
    download("numpy.zip"),
    download("pokerlib.zip"),
  ]);
  install(python, archives);
  disk = python.FS;
  guardReads();
  replies = python.pyimport("pokerbook.worker").replies;
  postMessage({ ready: true });
  schedule();
  return python;
}

const readsFiles = ({ values }) => Object.values(values).some((value) => String(value).startsWith("/files/"));

// Only a reader's own files need chardet, so it is fetched for the first job that has some.
// Other panels go on meanwhile, and a failed download is tried again for the next such job.
async function awaitChardet(job) {
  const { key, id } = job.request;
  job.held = true;
  try {
    chardet ??= download("chardet.zip").then(async (archive) => install(await started, [archive]));
    await chardet;
    job.held = false;
    schedule();
  } catch (error) {
    chardet = null;
    if (jobs.get(key) !== job) return;
    jobs.delete(key);
    postMessage({ key, id, error: `Your files could not be read (${error.message}). Choose them again.`, done: true });
  }
}

// A browser refuses a file that has changed since it was chosen. Let through, that would end Python.
function guardReads() {
  const streams = disk.filesystems.WORKERFS.stream_ops;
  const { read } = streams;
  streams.read = (...parts) => {
    try {
      return read(...parts);
    } catch {
      throw new disk.ErrnoError(STALE);
    }
  };
}

// Python reads the files where they are, so a large one costs no memory until it is read.
function mount() {
  for (const [home, { folder, files }] of drops) {
    if (mounted.has(home)) disk.unmount(mounted.get(home));
    disk.mkdirTree(folder);
    disk.mount(disk.filesystems.WORKERFS, { blobs: files }, folder);
    mounted.set(home, folder);
  }
  drops.clear();
}

// One reply a turn of the event loop, so that a newer request is seen between frames.
let scheduled = false;
function schedule() {
  if (scheduled || !replies || !jobs.size) return;
  scheduled = true;
  setTimeout(step);
}

function step() {
  scheduled = false;
  const waiting = [...jobs.values()].filter(({ held }) => !held);
  if (!waiting.length) return;
  const job = waiting.find(({ request }) => !request.warm) ?? waiting[0];
  const { key, id } = job.request;
  try {
    mount();
    job.run ??= replies(JSON.stringify(job.request));
    const reply = JSON.parse(job.run.next().value);
    postMessage({ key, id, ...reply });
    jobs.delete(key);
    if (reply.done) job.run.destroy();
    else jobs.set(key, job);
    schedule();
  } catch (error) {
    fail(error);
  }
}

onmessage = ({ data: request }) => {
  if (request.files) return void drops.set(request.home, request);
  jobs.get(request.key)?.run?.destroy();
  const job = { request };
  jobs.set(request.key, job);
  if (readsFiles(request)) awaitChardet(job);
  schedule();
};

const started = start();
started.catch(fail);
