import { Problem } from '../http/problem.js';

const RETRY_SECONDS = 10;

export const diskFull = (): Problem =>
  new Problem(
    503,
    'disk-full',
    "This site's disk is full, so the request was not taken. Have an operator free some space, and try again.",
    {},
    RETRY_SECONDS,
  );
