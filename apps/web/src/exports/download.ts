import type { ProblemView } from '@roomlog/contracts';
import { fetchFrom } from '../api/exchange.js';
import { ApiProblem, Unreachable } from '../api/problem.js';
import { currentSite } from '../connection/sites.js';
import { formatNumber } from '../language.js';
import { saveFile } from './save-file.js';
import type { Export } from './use-export.js';

function cutOff(): never {
  throw new Unreachable();
}

/** A plain link could not send the header that goes with the session's cookie. Nothing is saved until all has come. */
export async function download({ path, query, format }: Export): Promise<void> {
  // Where decimals have a comma, Excel splits a line at semicolons.
  const separator = format === 'csv' && formatNumber(0.5).includes(',') ? 'semicolon' : undefined;
  const given = Object.entries<string | number | undefined>({ ...query, format, separator }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const response = await fetchFrom(currentSite(), `${path}?${new URLSearchParams(given)}`, {}).catch(cutOff);
  if (!response.ok) throw new ApiProblem((await response.json().catch(cutOff)) as ProblemView);
  const [, name = `roomlog.${format}`] =
    /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '') ?? [];
  saveFile(await response.blob().catch(cutOff), name);
}
