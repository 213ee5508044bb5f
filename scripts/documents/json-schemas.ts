import * as contracts from '@roomlog/contracts';
import { z } from 'zod';

const capitalised = (name: string): string => name.replace(/^./, (letter) => letter.toUpperCase());

/** These contracts and all that they use, as components. Each that is exported goes by its name, and is given once. */
export function jsonSchemasOf(...schemas: z.ZodType[]): object {
  const metadata = z.registry<z.GlobalMeta>();
  // Sorted, as the order of a module's exports depends on what runs it.
  for (const [name, schema] of Object.entries(contracts).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    if (schema instanceof z.ZodType && !metadata.has(schema))
      metadata.add(schema, { description: schema.description, id: capitalised(name) });
  }
  const { definitions } = z.toJSONSchema(z.union(schemas), { target: 'draft-7', io: 'input', metadata });
  return JSON.parse(JSON.stringify(definitions).replaceAll('"#/definitions/', '"#/components/schemas/')) as object;
}
