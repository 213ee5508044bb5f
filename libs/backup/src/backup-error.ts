/** A backup or a restore cannot be done. The message is one line, which tells an operator why. */
export class BackupError extends Error {}
