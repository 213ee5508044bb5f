// The entry of the threads that `Allocator` starts.
import { parentPort } from 'node:worker_threads';
import { allocate, type Conference } from '@roomlog/allocation';

// oxlint-disable-next-line unicorn/require-post-message-target-origin
parentPort?.on('message', (conference: Conference) => parentPort?.postMessage(allocate(conference)));
