// Sends a browser that cannot run our modules to the page that says so, and any other back again.
// It is a plain script in ES5, since it must run where they would not even parse.

var NOTICE = "/too-old";
// The newest things that the scripts cannot do without: Chromium 92, Safari 15.4 and Firefox 98.
var able = "at" in Array.prototype && "HTMLDialogElement" in window;

if (location.pathname !== NOTICE) {
  // biome-ignore lint/style/useTemplate: ES5 has no templates.
  if (!able) location.replace(NOTICE + "#" + location.pathname);
} else if (able) {
  location.replace(location.hash === "#/join" ? "/join" : "/");
}
