export const FLUSH = Buffer.from("0000");

/** Reads git's length-prefixed packets up to the first flush. */
export function readPackets(data: Buffer): { packets: Buffer[]; rest: Buffer } {
  const packets: Buffer[] = [];
  let at = 0;
  for (;;) {
    const length = Number.parseInt(data.toString("latin1", at, at + 4), 16);
    if (!(length >= 4)) return { packets, rest: data.subarray(at + 4) };
    packets.push(data.subarray(at + 4, at + length));
    at += length;
  }
}

export function packet(content: Buffer | string): Buffer {
  const length = Buffer.byteLength(content) + 4;
  return Buffer.concat([Buffer.from(length.toString(16).padStart(4, "0")), Buffer.from(content)]);
}

/** Band 1 carries the report, and band 2 what git prints after `remote:`. */
export function onBand(band: 1 | 2, content: Buffer): Buffer[] {
  const size = 65_000;
  return Array.from({ length: Math.ceil(content.length / size) }, (_, index) =>
    packet(Buffer.concat([Buffer.of(band), content.subarray(index * size, (index + 1) * size)])),
  );
}
