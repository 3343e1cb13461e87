// Two machines with a cable between them, as network namespaces. It needs root and iproute2.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "playwright-core";

import { launchOptions, until } from "./rig.js";

export const HOST_IP = "192.168.77.1";
export const PHONE_IP = "192.168.77.2";
const ip = (words) => execFileSync("ip", words.split(" "));
let count = 0;

/** A program that is running, with all that it has printed. */
class Running {
  output = "";

  constructor(child) {
    this.child = child;
    this.ended = once(child, "close").then(([status]) => status);
    for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (it) => (this.output += it));
  }

  /** Waits for a pattern in the output, and returns the match. */
  prints(pattern) {
    return until(
      () => this.output.match(pattern),
      () => `${pattern} in:\n${this.output}`,
    );
  }
}

/** The host's machine and the phone, and all that runs on them, until the test ends. */
export class Lan {
  #cleanUps = [];
  folder = mkdtempSync(path.join(tmpdir(), "blockparty-"));

  constructor(t) {
    this.#cleanUps.push(() => rmSync(this.folder, { recursive: true }));
    t.after(async () => {
      for (const cleanUp of this.#cleanUps.reverse()) await cleanUp();
    });
    [this.host, this.phone] = ["host", "phone"].map((role) => {
      const name = `blockparty-${process.pid}-${count++}-${role}`;
      ip(`netns add ${name}`);
      this.#cleanUps.push(() => ip(`netns delete ${name}`));
      return name;
    });
    ip(`-n ${this.host} link add eth0 type veth peer name eth0 netns ${this.phone}`);
    for (const [name, address] of [
      [this.host, HOST_IP],
      [this.phone, PHONE_IP],
    ]) {
      ip(`-n ${name} address add ${address}/24 dev eth0`);
      // An IPv6 address would come a second or two later, and make Chromium drop its requests.
      if (existsSync("/proc/sys/net/ipv6")) ip(`-n ${name} link set eth0 addrgenmode none`);
      ip(`-n ${name} link set eth0 up`);
      ip(`-n ${name} link set lo up`);
    }
  }

  /** Starts a program on the host's machine. */
  run(...command) {
    const options = { cwd: this.folder, env: { ...process.env, BLOCKPARTY_HOME: this.folder } };
    const running = new Running(spawn("ip", ["netns", "exec", this.host, ...command], options));
    this.#cleanUps.push(() => running.child.kill() && running.ended);
    return running;
  }

  /** A browser on the phone, where each of the `names` stands for the host's machine. */
  async newBrowser(names = [], options = {}) {
    const { executablePath, args } = launchOptions();
    const wrapper = path.join(this.folder, "chromium");
    const script = `#!/bin/sh\nexec ip netns exec ${this.phone} '${executablePath}' "$@"\n`;
    writeFileSync(wrapper, script, { mode: 0o755 });
    const rules = `--host-resolver-rules=${names.map((it) => `MAP ${it} ${HOST_IP}`).join()}`;
    const browser = await chromium.launch({
      executablePath: wrapper,
      args: [...args, rules, "--no-proxy-server"],
    });
    this.#cleanUps.push(() => browser.close());
    return browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  }
}
