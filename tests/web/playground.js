// Uses the playground as a visitor does. It leaves screenshots in the current folder.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { withPage } = require("./browser.js");

const fontPath = (name) => `${process.env.GLYPHCACHE_FONT_DIR}/truetype/${name}`;
const GROUND = [0x1c, 0x24, 0x36];

class Visitor {
  constructor(page) {
    this.page = page;
  }

  async open(site) {
    await this.page.goto(site);
    await this.page.locator("#time:not(:empty)").waitFor();
  }

  settle() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async set(settings) {
    for (const [name, value] of Object.entries(settings)) {
      const control = this.page.locator(`[name=${name}]`);
      if (typeof value === "boolean") await control.setChecked(value);
      else if (name === "atlasSide") await control.selectOption(String(value));
      else await control.fill(String(value));
    }
    await this.settle();
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    }, [name, bytes.toString("base64")]);
    await this.page.dispatchEvent("#stage", "drop", { dataTransfer });
  }

  async shows(id, text) {
    await this.page.locator(`#${id}`, { hasText: text }).waitFor();
    await this.settle();
  }

  async count(id) {
    return parseInt((await this.page.textContent(`#${id}`)).replaceAll(",", ""));
  }

  /** The box around all that differs from `ground` on the screen, and how many pixels are of just `colour`. */
  async look(id = "stage", colour = [], ground = GROUND) {
    const picture = await this.page.locator(`#${id}`).screenshot();
    return this.page.evaluate(async ([base64, colour, ground]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data, width, height } = context.getImageData(2, 2, image.width - 4, image.height - 4);
      const isNear = (at, wanted) => wanted.every((level, k) => Math.abs(data[at + k] - level) <= 3);
      let [left, top, right, bottom, ink, coloured] = [width, height, -1, -1, 0, 0];
      for (let i = 0; i < width * height; ++i) {
        if (isNear(4 * i, ground)) continue;
        const [x, y] = [i % width, Math.floor(i / width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
        ink += 1;
        coloured += isNear(4 * i, colour);
      }
      return { width: right + 1 - left, height: bottom + 1 - top, ink, coloured };
    }, [picture.toString("base64"), colour, ground]);
  }

  /** DejaVu Sans's H is 1138 by 1493 units, and a pixel at a size of 64 is 32 units. */
  async showDejavuH() {
    await this.drop("DejaVuSans.ttf", fs.readFileSync(fontPath("dejavu/DejaVuSans.ttf")));
    await this.shows("fonts", "DejaVu Sans, then Inter");
    await this.set({ text: "H", size: 64 });
  }

  async seesBox(width, height, slack = 2) {
    const seen = await this.look();
    assert(Math.abs(seen.width - width) <= slack && Math.abs(seen.height - height) <= slack,
           `the ink is ${seen.width} by ${seen.height}, and should be ${width} by ${height}`);
  }
}

const [H_WIDTH, H_HEIGHT] = [1138 / 32, 1493 / 32];

const cases = {
  async "it opens with marked-up text, the atlas and the statistics"(visitor, page) {
    await page.screenshot({ path: "playground.png" });
    assert((await visitor.look("stage", [0xff, 0xc9, 0x4d])).coloured > 1000);
    assert((await visitor.look("atlas", [255, 255, 255], [0, 0, 0])).coloured > 300);
    assert((await visitor.count("glyphs")) > 40);
    assert.equal(await page.textContent("#problem"), "");
    assert.equal(await page.textContent("#webgl"), "WebGL 2");
  },

  async "typed markup is drawn, and its doubts are listed"(visitor, page) {
    await visitor.set({ text: "" });
    await page.locator("[name=text]").pressSequentially("[color=#00ff00]HHH</b>");
    await visitor.shows("doubts", "</b>");
    assert((await visitor.look("stage", [0, 255, 0])).coloured > 100);
  },

  async "a dropped font follows the size, the colour, the zoom and the rotation"(visitor) {
    await visitor.showDejavuH();
    for (const fields of [false, true]) {
      await visitor.set({ fields, size: 64, zoom: 1, rotation: 0, colour: "#ff00ff" });
      await visitor.seesBox(H_WIDTH, H_HEIGHT);
      assert((await visitor.look("stage", [255, 0, 255])).coloured > 400);
      await visitor.set({ size: 128, zoom: 2 });
      await visitor.seesBox(4 * H_WIDTH, 4 * H_HEIGHT);
      await visitor.set({ rotation: 90 });
      await visitor.seesBox(4 * H_HEIGHT, 4 * H_WIDTH, 3);
    }
  },

  async "each effect reaches as far as it should"(visitor) {
    await visitor.showDejavuH();
    await visitor.set({ outline: 5, outlineColour: "#00ff00" });
    await visitor.seesBox(H_WIDTH + 10, H_HEIGHT + 10);
    assert((await visitor.look("stage", [0, 255, 0])).coloured > 500);
    await visitor.set({ outline: 0, blur: 4 }); // it fades from sight at two to three sigmas
    await visitor.seesBox(H_WIDTH + 18, H_HEIGHT + 18, 5);
    await visitor.set({ blur: 0, glow: 4 });
    await visitor.seesBox(H_WIDTH + 22, H_HEIGHT + 22, 5);
    await visitor.set({ glow: 0, shadow: 9 });
    await visitor.seesBox(H_WIDTH + 13, H_HEIGHT + 13, 4);
  },

  async "a bad font shows its error, and the text stays"(visitor, page) {
    const before = await visitor.look();
    await visitor.drop("notes.txt", Buffer.from("These words are no font."));
    await visitor.shows("font-error", /^notes\.txt: .*font/);
    await visitor.drop("half.ttf", fs.readFileSync(fontPath("dejavu/DejaVuSans.ttf")).subarray(0, 4000));
    await visitor.shows("font-error", /^half\.ttf: .*table/);
    await page.screenshot({ path: "playground-bad-font.png" });
    assert.deepEqual(await visitor.look(), before);
    await visitor.showDejavuH();
    assert.equal(await page.textContent("#font-error"), "");
  },

  async "a chosen emoji font becomes a fallback"(visitor, page) {
    await page.setInputFiles("#file", fontPath("noto/NotoColorEmoji.ttf"));
    await visitor.shows("fonts", "Inter, then Noto Color Emoji");
    await visitor.set({ text: "Fields 🦊 and <i>emoji</i> 🎉", size: 56, rotation: -15 });
    await visitor.set({ fields: true, outline: 2, glow: 3 });
    await page.screenshot({ path: "playground-fields.png" });
    assert.equal(await page.textContent("#problem"), "");
    await visitor.set({ text: "🟩", outline: 0, glow: 0, rotation: 0 });
    const square = await visitor.look();
    assert(square.width > 50 && square.ink > 0.9 * square.width * square.height);
  },

  async "zooming fills the atlas and evicts, but not with fields"(visitor, page) {
    await visitor.set({ outline: 2, shadow: 4, rotation: 10, animate: true });
    await visitor.shows("evicted", /^[1-9]\d\d|,/);
    await visitor.set({ animate: false, zoom: 1.1 });
    await page.screenshot({ path: "playground-evicting.png" });
    await visitor.set({ fields: true, atlasSide: 1024, zoom: 0.5 });
    const rasterised = await visitor.count("rasterised");
    for (const zoom of [0.7, 1.5, 3]) await visitor.set({ zoom });
    assert(rasterised > 0 && (await visitor.count("rasterised")) === rasterised);
  },

  async "a text that the atlas cannot hold says so"(visitor) {
    await visitor.set({ atlasSide: 256, size: 100 });
    await visitor.shows("problem", /room|atlas/);
    assert((await visitor.count("dropped")) > 0);
  },

  async "the text comes back after a lost context"(visitor, page) {
    const before = await visitor.look();
    const loser = await page.evaluateHandle(() => stage.getContext("webgl2").getExtension("WEBGL_lose_context"));
    await loser.evaluate((extension) => extension.loseContext());
    await visitor.shows("problem", "context");
    await loser.evaluate((extension) => extension.restoreContext());
    await page.locator("#problem:empty").waitFor({ state: "attached" });
    assert.deepEqual(await visitor.look(), before);
  },
};

async function main() {
  await withPage(async (page, site) => {
    for (const [name, run] of Object.entries(cases)) {
      const visitor = new Visitor(page);
      await visitor.open(site);
      await run(visitor, page);
      console.log(`ok ${name}`);
    }
  }, { viewport: { width: 1360, height: 760 } });

  await withPage(async (page, site) => {
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
      };
    });
    const visitor = new Visitor(page);
    await visitor.open(site);
    await page.screenshot({ path: "playground-phone.png" });
    await visitor.showDejavuH();
    await visitor.seesBox(2 * H_WIDTH, 2 * H_HEIGHT);
    assert.equal(await page.textContent("#webgl"), "WebGL 1");
    console.log("ok it works on a phone's dense screen, with only WebGL 1");
  }, { viewport: { width: 400, height: 800 }, deviceScaleFactor: 2 });
}

main();
