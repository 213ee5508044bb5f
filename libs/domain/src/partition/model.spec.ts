import { bookingStep, seriesEvent } from '@roomlog/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AuditedRun } from '../testing/audited-run.js';
import { expectToFoldAgain } from '../testing/folding.js';
import { Dice, scripts, search } from '../testing/random-requests.js';

const options = search(7, 40);

test(`random commands are decided as a naive model has it (seed ${options.seed})`, () => {
  const reached = new Set<string>();

  const property = fc.property(scripts(200), fc.nat(), (script, cut) => {
    const run = new AuditedRun(reached);
    for (const numbers of script) run.take(new Dice(numbers));

    const modelled = Object.values(run.rooms).flatMap(({ bookings }) =>
      bookings.filter(({ status }) => status !== 'abandoned'),
    );
    expect(run.chain.state.bookings.all()).toEqual(new Map(modelled.map((booking) => [booking.id, booking])));
    expectToFoldAgain(run.chain, cut);
  });
  fc.assert(property, options);

  expect(reached).toEqual(new Set([...bookingStep.exclude(['Relocated']).options, ...seriesEvent.shape.type.options]));
});
