// What every page can do. Each module listens on the document, so parts of a page may be replaced freely.
import "./clock.js";
import "./controls.js";
import "./copy.js";
import "./filter.js";
import "./forms.js";
import "./place.js";
import "./taps.js";
import "./working.js";
import "./zone.js";
