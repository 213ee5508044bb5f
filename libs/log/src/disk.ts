/** Whether the disk under a log is full. It lies in shared memory, so a thread that borrows the log knows at once. */
export class Disk {
  readonly #full: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) {
    this.#full = new Int32Array(memory);
  }

  get isFull(): boolean {
    return Atomics.load(this.#full, 0) === 1;
  }

  set isFull(full: boolean) {
    Atomics.store(this.#full, 0, Number(full));
  }
}
