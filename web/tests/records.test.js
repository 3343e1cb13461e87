import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";

import { PROGRAM, ROOT, openArcade } from "./rig.js";

test("every frozen record gives the same JSON as on the desktop", async (t) => {
  const player = await openArcade(t);
  const env = { BLOCKPARTY_HOME: mkdtempSync(path.join(tmpdir(), "blockparty-")) };
  t.after(() => rmSync(env.BLOCKPARTY_HOME, { recursive: true }));
  for (const folder of ["tests/data/records", "tests/data/races"].map((it) => ROOT + it)) {
    const records = readdirSync(folder).map((name) => path.join(folder, name));
    assert(records.length > 0);
    for (const record of records) {
      const native = execFileSync(PROGRAM, ["replay", record, "--json"], { env, encoding: "utf8" });
      const json = await player.ask("record_as_json", readFileSync(record, "utf8"));
      assert.equal(json, native.trimEnd(), record);
    }
  }
});
