import type { UseFormReturnType } from '@mantine/form';
import type { Alternative } from '@roomlog/contracts';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Refused } from '../rules/Refused.js';
import { useUser } from '../session/session.js';
import { dayOf, wallTimeOf } from '../time/wall-clock.js';
import { Alternatives } from './Alternatives.js';
import type { Details } from './details.js';
import { reveal } from './reveal.js';
import { Taken } from './Taken.js';
import type { Foresight } from './use-preview.js';
import type { Saving, Ways } from './use-saving.js';

interface Props {
  form: UseFormReturnType<Details>;
  isNew: boolean;
  hotelId: string | undefined;
  saving: Saving;
  foresight: Foresight;
  onMakeWay: () => void;
}

/** What saving was told, or else what it would be. */
function refusalOf(answer: Error | null, { preview, refusal }: Foresight): Error | undefined {
  const foreseen = refusal?.problem;
  // Rooms come free and alternatives go, and only the preview keeps up with that.
  const { clash, dates } = problemIn(answer) ?? {};
  const outdated = clash && !dates && preview && (!foreseen || foreseen.clash);
  if (answer && !outdated) return answer;
  // The preview of a series marks its dates itself.
  return foreseen?.dates ? undefined : refusal;
}

/** Whatever refuses the form as it stands, with each way past that one click away. */
export function InTheWay({ form, isNew, hotelId, saving, foresight, onMakeWay }: Props): ReactNode {
  const manager = useUser().may('manage', hotelId);
  const { values } = form;
  const answer = saving.errorFor(values);
  const refusal = refusalOf(answer, foresight);
  if (!refusal) return null;
  const { clash, alternatives = [], dates } = problemIn(refusal) ?? {};
  const single = !values.extras.includes('repeat') && values.scope === 'this';

  function saveWith(changes: Partial<Details>, ways?: Ways): void {
    if (!form.validateField('name').hasError) saving.save({ ...values, ...changes }, ways);
  }

  function choose({ roomId, start, end }: Alternative): void {
    form.setValues({ roomId, start: wallTimeOf(start), end: wallTimeOf(end) });
    // With their offsets, which tell the two apart in the hour that the clocks repeat.
    saveWith({ roomId, start, end });
  }

  function skipBlocked(): void {
    form.setValues({ skipBlocked: true });
    saveWith({ skipBlocked: true });
  }

  function makeWay(): void {
    if (!form.validate().hasErrors) onMakeWay();
  }

  const offers = single && <Alternatives alternatives={alternatives} day={dayOf(values.start)} onChoose={choose} />;
  return (
    <div ref={answer || isNew || single ? reveal : undefined}>
      {clash && !dates ? (
        <Taken
          clash={clash}
          asked={values}
          onWait={isNew && single ? () => saveWith({}, { waitlist: true }) : undefined}
          onMakeWay={isNew && single && manager ? makeWay : undefined}
        >
          {offers}
        </Taken>
      ) : (
        <Refused
          error={refusal}
          hotelId={hotelId}
          onOverride={(overrideReason) => saveWith({}, { overrideReason })}
          onSkipBlocked={values.skipBlocked ? undefined : skipBlocked}
        >
          {offers}
        </Refused>
      )}
    </div>
  );
}
