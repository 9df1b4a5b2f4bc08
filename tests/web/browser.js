// Headless Chromium, which draws WebGL in software. tools/tasks/web.py sets the environment.
const { chromium } = require("playwright-core");

/** Runs `use(page, site)`, and closes the browser. An exception in the page is a failure. */
exports.withPage = async (use, options = {}) => {
  const browser = await chromium.launch({
    executablePath: process.env.GLYPHCACHE_CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  try {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(120_000);
    const thrown = new Promise((_, reject) => page.on("pageerror", reject));
    await Promise.race([use(page, process.env.GLYPHCACHE_SITE), thrown]);
  } finally {
    await browser.close();
  }
};
