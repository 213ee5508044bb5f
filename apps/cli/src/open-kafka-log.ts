// A part of the bundle of its own, which a command on the embedded log never loads.
export { openKafkaLog } from '@roomlog/log';
