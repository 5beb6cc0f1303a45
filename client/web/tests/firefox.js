// Firefox in a real window, with a real keyboard and mouse. `.ci/web firefox` runs it under Xvfb.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CORRIDOR, TARGET, run, scratchFolder, startBot, startServer, until } from "./support.js";

/** No welcome, and no question about terms or telemetry, lies over the page. */
const PREFERENCES = {
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
};

/** @param {string} command */
const xdotool = (command) => execFileSync("xdotool", command.split(" "), { timeout: 90_000 });

test("Firefox joins by a link, walks, shoots a native bot, and turns with the mouse", async (t) => {
  const server = await startServer(t, { map: CORRIDOR, flags: ["--mode", "deathmatch"] });
  const [bot, profile] = [await startBot(t, server.address), scratchFolder(t)];
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = run(t, "firefox-esr", ["--no-remote", "--profile", profile, server.link]);
  xdotool("search --sync --name cub3d.-.test windowfocus --sync");
  const player = async () => (await bot.others())[0];
  const start = await until("the bot sees the player", player);

  xdotool("mousemove 400 400 click 1 keydown w");
  await until("a walk of two cells", async () => Math.abs((await player()).x - start.x) > 2);
  xdotool("keyup w");
  await until("the bot is dead", async () => (xdotool("click 1"), (await bot.state()).me.dead));
  mkdirSync(join(TARGET, "ci-web"), { recursive: true });
  execFileSync("import", ["-window", "root", join(TARGET, "ci-web/firefox.png")]);
  await until("a turn", async () => (xdotool("mousemove_relative 20 0"), Math.abs((await player()).yaw - start.yaw) > 20));
  await firefox.stop();
});
