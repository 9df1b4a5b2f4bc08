// Runs a doctest program in the browser, and passes on its output and its exit status.
require("./browser.js").withPage(async (page, site) => {
  page.on("console", (message) => console.log(message.text()));
  await page.goto(site);
  await page.evaluate(() => {
    window.Module = { arguments: ["--no-colors"], onExit: (status) => (window.outcome = { status }) };
  });
  await page.addScriptTag({ url: "tests.js" });
  await page.waitForFunction(() => window.outcome, null, { polling: 200, timeout: 900_000 });
  process.exitCode = await page.evaluate(() => window.outcome.status);
});
