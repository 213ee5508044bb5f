/**
 * A SELECT that gives these rows, from one JSON parameter. A Buffer stands for UTF-8 text and travels in a second
 * parameter, as it is: stored records are full of quotes, which JSON would have to escape and SQLite to unescape.
 */
export function selectRows<Row>(
  rows: readonly Row[],
  properties: (keyof Row)[],
): { select: string; parameters: unknown[] } {
  const bulky = properties.find((property) => rows[0]?.[property] instanceof Buffer);
  const plain = properties.filter((property) => property !== bulky);
  const buffers: Buffer[] = [];
  let bytes = 0;
  const cells = rows.map((row) => {
    const values: unknown[] = [];
    for (const property of plain) values.push(row[property]);
    if (bulky) {
      const buffer = row[bulky] as Buffer;
      values.push(bytes + 1, buffer.length);
      buffers.push(buffer);
      bytes += buffer.length;
    }
    return values;
  });
  const columns = properties.map((property) =>
    property === bulky
      ? `coalesce(CAST(substr(?2, value ->> ${plain.length}, value ->> ${plain.length + 1}) AS TEXT), '')`
      : `value ->> ${plain.indexOf(property)}`,
  );
  const json = JSON.stringify(cells);
  return {
    select: `SELECT ${columns.join()} FROM jsonb_each(?1)`,
    parameters: bulky ? [json, Buffer.concat(buffers, bytes)] : [json],
  };
}
