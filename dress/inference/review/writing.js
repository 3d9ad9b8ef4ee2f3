// The final file, as formats/document.py writes it. `chosen(stretch)` gives new texts, or null.
const BREAKABLE = "\0";

function finished(file, chosen) {
  const sources = file.parts.map(([name, part]) => [
    name,
    part.map((each) => (each.stretches ? passageSource(file, each, chosen) : each)).join(""),
  ]);
  if (file.archive) return extendedZip(file.archive, sources);
  const text = (file.hasBom ? "\ufeff" : "") + sources[0][1].replaceAll("\n", file.newline);
  if (file.encoding === "utf-8") return new Blob([text]);
  const alphabet = new TextDecoder(file.encoding).decode(Uint8Array.from(Array(256).keys()));
  const narrow = [...text].map((sign) => (alphabet.includes(sign) ? sign : reference(sign)));
  return new Blob([Uint8Array.from(narrow.join(""), (sign) => alphabet.indexOf(sign))]);
}

function passageSource(file, { stretches, wrap }, chosen) {
  if (!stretches.some(chosen)) return stretches.map((each) => each.raw).join("");
  const written = (text) => escaped(file, text).replaceAll(" ", wrap ? BREAKABLE : " ");
  const pieces = stretches.map((each) => {
    const texts = chosen(each);
    if (!texts) return each.flowing ?? each.raw;
    return texts.map((text, at) => written(text) + (each.marks[at]?.raw ?? each.tail)).join("");
  });
  return wrap ? filled(pieces.join(""), wrap) : pieces.join("");
}

const reference = (sign) => `&#${sign.codePointAt(0)};`;

function escaped(file, text) {
  for (const [pattern, by] of file.escapes) text = text.replace(new RegExp(pattern, "gu"), by);
  return file.onlyAscii ? text.replace(/[^\0-\x7f]/gu, reference) : text;
}

function filled(source, { width, column, prefix }) {
  const [first = "", ...words] = source.split(BREAKABLE).filter(Boolean);
  const size = (text) => [...text].length;
  column += size(first);
  return words.reduce((text, word) => {
    column += 1 + size(word);
    if (column <= width || new RegExp(data.opensBlock).test(word)) return `${text} ${word}`;
    column = size(prefix + word);
    return `${text}\n${prefix}${word}`;
  }, first);
}

// Adds members, uncompressed, to an archive of the parts that never change.
function extendedZip(base64, members) {
  const zip = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
  const end = new DataView(zip.buffer, zip.length - 22);
  const count = end.getUint16(10, true) + members.length;
  let offset = end.getUint32(16, true);
  const [body, directory] = [[zip.subarray(0, offset)], [zip.subarray(offset, -22)]];
  const short = (...values) => Uint16Array.from(values);
  const long = (...values) => Uint32Array.from(values);
  for (const member of members) {
    const [name, content] = member.map((text) => new TextEncoder().encode(text));
    const header = [
      short(20, 0x800, 0, 0, 0x21), // version, names in UTF-8, stored, time, date
      long(crc32(content), content.length, content.length),
      short(name.length, 0),
    ];
    body.push(long(0x04034b50), ...header, name, content);
    directory.push(long(0x02014b50), short(20), ...header, short(0, 0, 0), long(0, offset), name);
    offset += 30 + name.length + content.length;
  }
  const last = [long(0x06054b50), short(0, 0, count, count), long(new Blob(directory).size, offset)];
  return new Blob([...body, ...directory, ...last, short(0)]);
}

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
