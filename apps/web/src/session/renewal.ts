let renewals = 0;
let underWay: Promise<unknown> | undefined;

/** For a change of password, which ends the old session a moment before its answer brings the new one. */
export function renewSession<Answer>(change: Promise<Answer>): Promise<Answer> {
  underWay = change
    .then(() => (renewals += 1))
    .catch(() => {})
    .finally(() => (underWay = undefined));
  return change;
}

/** Call it before a request. What it gives says, after a refusal, whether there is a newer cookie to try. */
export function watchRenewal(): () => Promise<boolean> {
  const before = renewals;
  return async () => {
    await underWay;
    return renewals > before;
  };
}
