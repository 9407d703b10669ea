// Checks the page's code against the oldest browsers in package.json, by MDN's compatibility data.
// It goes by names. A member that several interfaces have passes if one of them supports it.

const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { api, css, html, javascript } = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../package.json");

const PAGE = join(__dirname, "../cli/gops_cli/web/static");
const INTERFACES = { ...api, ...javascript.builtins };
// Without these the page only looks a little plainer. `user-select` is also given with a prefix.
const HARMLESS = [
  "-webkit-tap-highlight-color",
  "cursor",
  "forced-color-adjust",
  "text-wrap",
  "user-select",
];

const FILES = readdirSync(PAGE, { recursive: true })
  .filter((file) => /\.(js|css)$/.test(file))
  .map((file) => [file, readFileSync(join(PAGE, file), "utf8")]);
// The page's own fields, methods and keys, some of which a browser's interface has too.
const DEFINITION =
  /this\.(\w+) =|@property \{.*\} (\w+)|^ {2}(?:async )?(\w+)(?: =|\(.*\{$)|(\w+): (?:true|async |\()/gm;
const OWN = new Set(FILES.flatMap(([, text]) => [...text.matchAll(DEFINITION)].flat()));

/**
 * @param {any[]} features
 * @param {string} key
 */
const members = (features, key) => features.map((each) => each?.[key]);

/** @type {Record<string, [RegExp, (...names: string[]) => any[]][]>} What a name may stand for. */
const USES = {
  js: [
    [
      /\b([A-Z]\w+)\.(\w+)/g,
      (owner, name) => [name, `${name}_static`].map((key) => INTERFACES[owner]?.[key]),
    ],
    [/\bnew ([A-Z]\w+)/g, (name) => [INTERFACES[name]]],
    [/\.(\w+)/g, (name) => (OWN.has(name) ? [] : members(Object.values(INTERFACES), name))],
    [/(?<![.#\w])([a-z]\w+)\(/g, (name) => [api[name], api.Window[name]]],
    [
      /(?:setAttribute\("|[{,] )(\w+)[":]/g,
      (name) => members([html.global_attributes, ...Object.values(html.elements)], name),
    ],
    [/\(\?<[=!]/g, () => [javascript.regular_expressions.lookbehind_assertion]],
    [/\bstatic \{/g, () => [javascript.classes.static.initialization_blocks]],
  ],
  css: [
    [/^\s*([a-z-]+): /gm, (name) => [css.properties[name]]],
    [/^\s*([a-z-]+): ([a-z-]+);/gm, (name, value) => [css.properties[name]?.[value]]],
    [/\S::?([a-z-]+)/g, (name) => [css.selectors[name]]],
    [/@([a-z-]+)/g, (name) => [css["at-rules"][name]]],
    [/[ (]([a-z-]+)\(/g, (name) => members([css.types, css.types.color, css.types.gradient], name)],
    [
      /\d(dv|cq)[whib]\b/g,
      (unit) => [
        css.types.length[
          unit === "cq" ? "container_query_length_units" : "viewport_percentage_units_dynamic"
        ],
      ],
    ],
    [/&/g, () => [css.selectors.nesting]],
  ],
};

/**
 * @param {any} feature
 * @param {string} browser
 * @param {number} version
 */
function isSupported(feature, browser, version) {
  return [feature.__compat.support[browser]].flat().some((way) => {
    const [from, to] = [way.version_added, way.version_removed ?? "Infinity"].map((text) =>
      Number.parseFloat(String(text).replace("≤", "")),
    );
    return !(way.flags || way.prefix || way.alternative_name) && from <= version && version < to;
  });
}

/** @param {Record<string, number>} browsers */
function* faults(browsers) {
  for (const [file, text] of FILES) {
    const code = text.replace(/\/\*.*?\*\/|(?:^|\s)\/\/[^\n]*/gs, "");
    for (const [pattern, lookUp] of USES[file.split(".").at(-1)]) {
      for (const [use, ...names] of code.matchAll(pattern)) {
        const features = lookUp(...names).filter((feature) => feature?.__compat);
        if (!features.length || HARMLESS.includes(names[0])) continue;
        const lacking = Object.keys(browsers).filter(
          (browser) => !features.some((each) => isSupported(each, browser, browsers[browser])),
        );
        if (lacking.length) yield `${file}: ${use.trim()} is too new for ${lacking.join(", ")}`;
      }
    }
  }
}

const found = new Set(faults(oldestBrowsers));
const inSafari15 = [...faults({ safari: 15 })].join();
for (const known of ["AbortSignal.timeout", "container-type", ":has"]) {
  if (!inSafari15.includes(known)) found.add(`The check no longer notices ${known} in Safari 15`);
}
for (const fault of found) console.error(fault);
process.exitCode = found.size ? 1 : 0;
