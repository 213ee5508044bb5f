// A part of the bundle of its own, which a command on Kafka never loads.
export { openEmbeddedLog } from '@roomlog/log';
