// Tells a browser that is too old, so this file keeps to syntax that every browser reads.
// package.json lists the oldest browsers that the rest of the page is checked against.

if (
  !(
    "AbortSignal" in window &&
    "timeout" in AbortSignal &&
    CSS.supports("container-type", "size") &&
    CSS.supports("height", "1dvh") &&
    CSS.supports("selector(:has(a))")
  )
) {
  document.documentElement.className = "too-old";
}
