export { Cursor } from './cursor.js';
export { fieldErrorsOf, type FieldError } from './field-errors.js';
export { frameOf, HEARTBEAT, readFrames, type Frame, type StreamEvent } from './frames.js';
export { STREAM_HEADERS, type Outlet } from './outlet.js';
export { Outlets } from './outlets.js';
export { Readers, wishesOf, type Wish } from './readers.js';
export { Turns } from './turns.js';
