// Content scripts cannot be modules. A page evaluates a module once, however often this is injected.
import(chrome.runtime.getURL("page/main.js"));
