// The entry of the thread that `Outliner` starts.
import { parentPort } from 'node:worker_threads';
import { unpack, type ChainPosition, type PackedBatch } from '@roomlog/log';
import { stretchOf } from './stretch.js';

// oxlint-disable-next-line unicorn/require-post-message-target-origin
const post = (answer: unknown): void => parentPort?.postMessage(answer);

parentPort?.on('message', ([partition, position, batch]: [number, ChainPosition, PackedBatch]) => {
  stretchOf(partition, position, unpack(batch)).then(
    (stretch) => post([partition, stretch]),
    () => post([partition]),
  );
});
post([]);
