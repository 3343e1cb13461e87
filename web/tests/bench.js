// Measures the built site in Chromium: its download, its start, and its frames on a slow CPU.
// It fails if a figure misses its target. Build without --dev, and use a quiet machine.

import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { Player, SITE, newBrowser, readSiteFile, serve } from "./rig.js";

const STARTS = 5;
const SLOWDOWN = 4;
const PLAY_SECONDS = 20;

const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
const cleanUp = () => Promise.all(cleanUps.splice(0).map((it) => it()));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

function report(name, value, unit, { most = Infinity, least = 0 } = {}) {
  const target = most < Infinity ? `at most ${most}` : least ? `at least ${least}` : "";
  const isMet = value >= least && value <= most;
  const figure = `${value.toFixed(2).padStart(8)} ${unit.padEnd(4)}`;
  console.log(`${name.padEnd(40)}${figure}${target}${isMet ? "" : ": MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

async function gzippedMegabytes(names) {
  const files = await Promise.all(names.map(readSiteFile));
  return sum(files.map((bytes) => gzipSync(bytes).length)) / 1e6;
}

async function open(options) {
  const [site, browser] = [await serve(scope), await newBrowser(scope, options)];
  return Player.open(browser, site.url);
}

/** In a new browser, with nothing cached. */
async function firstVisit() {
  const player = await open();
  const visit = await player.page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName("first-frame");
    const files = performance.getEntriesByType("resource").filter((it) => it.startTime < startTime);
    return { time: startTime, files: files.map((it) => new URL(it.name).pathname.slice(1)) };
  });
  await cleanUp();
  return visit;
}

/** Runs in the page, and notes how long each frame and each turn of the jobs takes. */
function timeExports() {
  const instantiate = WebAssembly.instantiate;
  window.times = { run_frame: [], run_jobs: [] };
  WebAssembly.instantiate = async (...values) => {
    const exports = { ...(await instantiate(...values)).exports };
    for (const [name, times] of Object.entries(window.times)) {
      const run = exports[name];
      exports[name] = (value) => {
        const [start, result] = [performance.now(), run(value)];
        times.push(performance.now() - start);
        return result;
      };
    }
    return { exports };
  };
}

/** The times between frames, in milliseconds. Nobody tops out in this time. */
async function versusAgainstLevel5() {
  const player = await open({ viewport: { width: 1280, height: 720 } });
  const settings = "[tetris]\nopponent = 'cpu 5'\n[tetris.seats]\nhandicap-2 = 90";
  await player.putFile("settings.toml", settings);
  await player.page.addInitScript(timeExports);
  await player.reload();
  await player.choose("Tetris", "Versus");
  await player.sees("play");
  await player.waitFrames(240);
  await player.tap("Space");
  const countPieces = async () =>
    (await player.stores("saves/", / 1 hard\n/)).split(" 1 hard\n").length;
  const before = await countPieces();
  const session = await player.page.context().newCDPSession(player.page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const gaps = await player.page.evaluate(async (seconds) => {
    Object.values(window.times).forEach((times) => times.splice(0));
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) < times[0] + 1000 * seconds) {
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  }, PLAY_SECONDS);
  const times = await player.page.evaluate(() => window.times);
  await player.sees("play");
  const pieces = (await countPieces()) - before;
  await cleanUp();
  return { gaps, pieces, frames: times.run_frame, turns: times.run_jobs };
}

try {
  const visits = [];
  while (visits.length < STARTS) visits.push(await firstVisit());
  const first = [...new Set(["index.html", ...visits[0].files])];
  const all = readdirSync(SITE, { recursive: true }).filter((it) =>
    statSync(path.join(SITE, it)).isFile(),
  );
  report("Gzipped, before the first frame", await gzippedMegabytes(first), "MB", { most: 2.5 });
  report("Gzipped, in all", await gzippedMegabytes(all), "MB", { most: 3.5 });
  const times = visits.map((visit) => visit.time / 1000);
  report(`First frame, median of ${STARTS}`, quantile(times, 0.5), "s", { most: 1 });

  const { gaps, pieces, frames, turns } = await versusAgainstLevel5();
  const rate = (1000 * gaps.length) / sum(gaps);
  report(`Versus level 5, CPU ${SLOWDOWN} times slower`, rate, "fps", { least: 59.5 });
  report("  99th percentile between frames", quantile(gaps, 0.99), "ms");
  report("  a frame's own work, median", quantile(frames, 0.5), "ms");
  report("  level 5's thinking, a piece", sum(turns) / pieces, "ms");
  report("  longest turn of the jobs", Math.max(...turns), "ms");
} finally {
  await cleanUp();
}
