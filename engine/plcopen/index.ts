/** Charts from and to other tools: PLCopen TC6 XML both ways, and SVG. */
export { exportPlcopen } from './export.ts';
export { type Imported, type ImportedChart, importPlcopen } from './import.ts';
export { exportSvg } from './svg.ts';
export { barToExport, type ExportFormat, exportFormats } from './formats.ts';
export { XML_TOO_LARGE } from './xml.ts';
