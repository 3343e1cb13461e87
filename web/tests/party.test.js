// A browser in a real room, which it reaches from another network namespace.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { HOST_IP, Lan, PHONE_IP } from "./lan.js";
import { PROGRAM, Player, ROOT, SITE, until } from "./rig.js";

const CODE = "BCDFGH";
const ADDRESS = `${HOST_IP}:7420`;

/** Starts a room that serves the page, and returns it with its link. */
async function openRoom(lan, flags) {
  const room = lan.run(PROGRAM, "serve", "--code", CODE, "--web", SITE, ...flags.split(" "));
  const [, link] = await room.prints(/^link (.+)\n/m);
  return { room, link };
}

async function giveName(player, name) {
  await player.sees("name");
  await player.page.keyboard.type(name);
  await player.tap("Enter");
}

async function giveCode(player) {
  await player.sees("party-code");
  await player.page.keyboard.type(CODE);
  await player.tap("Enter");
}

const withoutComments = (record) => record.replace(/^#.*\n/gm, "");

test("a link leads to a seat, which outlasts a reload, in a match with a native guest", async (t) => {
  const lan = new Lan(t);
  const flags = "--listen 0.0.0.0 --players 2 --once --record host.txt tetris --first-to 1";
  const { room, link } = await openRoom(lan, flags);
  assert.match(link, new RegExp(`^http://${ADDRESS}/#join=[0-9a-f]{16}$`));

  const phone = await Player.open(await lan.newBrowser(), link);
  assert.equal(await phone.page.evaluate(() => isSecureContext), false);
  await giveName(phone, "Ann");
  await phone.sees("room");
  const guest = lan.run(PROGRAM, "join", ADDRESS, "--code", CODE, "--cpu", "1", "--name", "Bo");
  await phone.sees("play");
  await phone.stores("party/identities", /"is_unfinished":true/);

  await phone.reload();
  await room.prints(/^Ann is back$/m);
  await phone.sees("play");
  await phone.tap("KeyC");
  await until(async () => {
    await phone.tap("Space");
    return /wins the match/.test(room.output);
  });
  assert.deepEqual([await room.ended, await guest.ended], [0, 0], room.output + guest.output);

  const record = withoutComments(readFileSync(path.join(lan.folder, "host.txt"), "utf8"));
  for (const line of [/^player 0 "Ann"$/m, /^player 1 "Bo"$/m, / 0 hold$/m]) {
    assert.match(record, line);
  }
  assert.doesNotMatch(record, /forfeit/);
  const replays = async () => Object.values(await phone.files("replays")).map(withoutComments);
  await until(async () => (await replays()).includes(record), replays);
});

test("the short address asks for the code once, and a new tab is the same person", async (t) => {
  const lan = new Lan(t);
  const { room, link } = await openRoom(lan, "--listen 0.0.0.0 2048");
  const browser = await lan.newBrowser();
  const phone = await Player.open(browser, `http://${ADDRESS}`);
  await giveName(phone, "Ann");
  await giveCode(phone);
  await phone.sees("room");
  await phone.stores("party/identities", /"is_unfinished":true/);
  await phone.reload();
  await phone.sees("room");

  await phone.setHidden(true);
  await (await Player.open(browser, link)).sees("room");
  await phone.sees("room-closed");
  await room.prints(/(Ann is back[^]*){2}/);
  assert.equal(room.output.match(/has joined/g).length, 1, room.output);
});

test("a page from another origin gets in with the link, and not with the code", async (t) => {
  const lan = new Lan(t);
  const { room, link } = await openRoom(lan, "--listen 0.0.0.0 2048");
  // Whoever owns a public name can point it at the room.
  const browser = await lan.newBrowser(["other.example"]);
  const phone = await Player.open(browser, "http://other.example:7420/");
  await giveName(phone, "Ann");
  await giveCode(phone);
  await phone.isTold(/needs the link/);
  await phone.sees("party");
  await phone.paste(link);
  await phone.sees("room");
  await room.prints(/with no link\nAnn has joined/);
});

test("the manual's reverse proxy serves a room over HTTPS, in a folder", async (t) => {
  const lan = new Lan(t);
  const { room, link } = await openRoom(lan, "2048");
  const [, example] = readFileSync(path.join(ROOT, "docs/party.md"), "utf8").match(
    /```nginx\n([^`]+)```/,
  );
  const file = (name) => path.join(lan.folder, name);
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=party.example -keyout key -out cert";
  execFileSync("openssl", certify.split(" "), {
    cwd: lan.folder,
    stdio: "pipe",
  });
  const server = `listen 443 ssl; ssl_certificate cert; ssl_certificate_key key; ${example}`;
  const main = `daemon off; user root; pid ${file("pid")}; error_log stderr; events {}`;
  const http = `access_log off; proxy_temp_path ${file("temp")}; server { ${server} }`;
  writeFileSync(file("nginx.conf"), `${main} http { ${http} }`);
  const nginx = lan.run("nginx", "-e", "stderr", "-c", file("nginx.conf"));
  await until(
    () => existsSync(file("pid")),
    () => nginx.output,
  );

  const page = "https://party.example/play/";
  const options = { ignoreHTTPSErrors: true, serviceWorkers: "block" };
  const [scans, types] = [
    await Player.open(await lan.newBrowser(["party.example"], options), page + new URL(link).hash),
    await Player.open(await lan.newBrowser(["party.example"], options), page),
  ];
  const socket = scans.page.waitForEvent("websocket");
  await giveName(scans, "Ann");
  assert.equal((await socket).url(), "wss://party.example/play/room");
  await scans.sees("room");

  await giveName(types, "Bo");
  await types.sees("party-code");
  await types.page.keyboard.type("WRONG");
  await types.tap("Enter");
  await room.prints(new RegExp(`^${PHONE_IP} gave a wrong code$`, "m"));
  await giveCode(types);
  await types.sees("room");
});
