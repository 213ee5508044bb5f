import { z } from 'zod';

/** Its meaning depends on a hotel's zone, so a site reads it once it knows the hotel. */
export const time = z.string().max(40).meta({
  description: "ISO 8601: with an offset, or without one in the hotel's zone. Answers give the hotel's offset.",
  example: '2031-05-06T09:00',
});

export const roomIds = z
  .string()
  .regex(/^[\w-]{1,64}(,[\w-]{1,64}){0,99}$/, 'must be 1 to 100 room ids, with commas between them')
  .meta({ description: 'Up to 100 room ids, with commas between them.' });

export const pageQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().max(200).optional().meta({ description: 'The `next` of the page before.' }),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.infer<Item>>> {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

/** A route that gives a list. */
export interface List<Query, Item> {
  query: Partial<Query>;
  answer: Page<Item>;
}
