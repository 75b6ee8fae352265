// The submission zip, byte for byte as coursekit/model/submission_zip.py writes it. Nothing in it is
// compressed, so it is only the files with a header each, and then a list of them.

const VERSION = 1;
const PYTHON = "3.14"; // Pyodide's, which is NEWEST in coursekit/model/pythons.py.
const FIRST_DAY_OF_1980 = 33;
const UTF8_NAME = 0x800;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);
/** @param {number} number */
const short = (number) => [number & 255, (number >>> 8) & 255];
/** @param {number} number */
const long = (number) => [...short(number), ...short(number >>> 16)];

/** @param {Uint8Array} bytes */
export function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {Record<string, string>} files */
export function pack(files) {
  const paths = Object.keys(files).sort();
  const facts = { version: VERSION, python: PYTHON, files: paths };
  const label = `${JSON.stringify(facts, null, 1)}\n`;
  const entries = [["submission.json", label], ...paths.map((path) => [path, files[path]])];
  const [parts, list] = [[], []].map((empty) => /** @type {Uint8Array<ArrayBuffer>[]} */ (empty));
  let offset = 0;
  for (const [path, text] of entries) {
    const [name, data] = [utf8(path), utf8(text)];
    const flags = name.length === path.length ? 0 : UTF8_NAME;
    const about = [
      ...[20, flags, 0, 0, FIRST_DAY_OF_1980].flatMap(short), // Zip 2.0, flags, method, time, date.
      ...[crc32(data), data.length, data.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    const place = [...[0, 0, 0].flatMap(short), ...[0o100644 << 16, offset].flatMap(long)];
    list.push(Uint8Array.from([...long(0x02014b50), 20, 3, ...about, ...place, ...name]));
    parts.push(header, data);
    offset += header.length + data.length;
  }
  const end = [
    ...long(0x06054b50),
    ...[0, 0, list.length, list.length].flatMap(short),
    ...[new Blob(list).size, offset].flatMap(long),
    ...short(0),
  ];
  return new Blob([...parts, ...list, Uint8Array.from(end)]);
}
