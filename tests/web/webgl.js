// Runs a doctest program in the browser, and passes on its output. Asyncify loses its exit status.
require("./browser.js").withPage(async (page, site) => {
  page.on("console", (message) => console.log(message.text()));
  await page.goto(site);
  await page.evaluate(() => {
    window.Module = { arguments: ["--no-colors"], onExit: () => (window.hasEnded = true) };
  });
  await page.addScriptTag({ url: "tests.js" });
  await page.waitForFunction(() => window.hasEnded, null, { polling: 200, timeout: 900_000 });
});
