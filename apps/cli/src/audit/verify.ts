import { ChainHaltedError, CHAIN_START, isHalt, readChain, type ChainPosition, type Log } from '@roomlog/log';

export async function verify(log: Log): Promise<void> {
  let decisions = 0;
  let damaged = 0;
  for (let partition = 0; partition < log.partitions; partition++) {
    try {
      const { number, nextOffset, hash } = await verifyPartition(log, partition);
      const skipped = nextOffset > number ? ` (and ${nextOffset - number} stray records, which readers skip)` : '';
      console.log(`partition ${partition}: ${number} decisions${skipped}, head ${hash}`);
      decisions += number;
    } catch (error) {
      if (!isHalt(error)) throw error;
      console.log(`BAD: ${error.message}`);
      damaged += 1;
    }
  }
  console.log(
    damaged > 0
      ? `The history is damaged, in ${damaged} of ${log.partitions} partitions.`
      : `The history is intact: ${decisions} decisions.`,
  );
  if (damaged > 0) process.exitCode = 1;
}

/** Every decision must link to the one before, and find its value in the vault. */
async function verifyPartition(log: Log, partition: number): Promise<ChainPosition> {
  let head = CHAIN_START;
  const owed = new Map<string, number>();
  for await (const { links, position } of readChain(log, partition)) {
    for (const { decision, record } of links) if (decision.value) owed.set(decision.value, record.offset);
    head = position;
  }

  // Read second: a value is stored before its decision, so none can be missed while the system runs.
  const { first = 0, end = 0 } = (await log.bounds('vault'))[partition] ?? {};
  if (first < end) {
    for await (const { records, next } of log.read('vault', partition, first, new AbortController().signal)) {
      for (const { key, value } of records) if (key && value.length > 0) owed.delete(key);
      if (next >= end) break;
    }
  }
  for (const [value, offset] of owed)
    throw new ChainHaltedError(partition, offset, `its value ${value} is missing from the vault`);
  return head;
}
