import { Chip, Group, Input } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useUser } from '../../session/session.js';
import { Conditions } from './Conditions.js';
import type { Draft } from './draft.js';
import { PatternFields, type DraftProps } from './PatternFields.js';
import { TopicField } from './TopicField.js';
import { VacancyFields } from './VacancyFields.js';

export function InterestFields(props: DraftProps): ReactNode {
  const { draft, faults, onChange } = props;
  const { kind } = draft;
  const whole = faults.filter ?? faults.pattern ?? faults.vacancy;
  const kinds: [Draft['kind'], string][] = [
    ['each', t('Each time')],
    ['then', t('One thing, then another')],
    ['times', t('Several times')],
    ['without', t('One thing without another')],
  ];
  if (useUser().maySomewhere('book') || kind === 'vacancy') kinds.push(['vacancy', t('When a room is free')]);
  return (
    <>
      <Group role="radiogroup" aria-label={t('Kind')} gap={6}>
        {kinds.map(([value, label]) => (
          <Chip
            key={value}
            type="radio"
            name="kind"
            checked={kind === value}
            onChange={() => onChange({ kind: value })}
          >
            {label}
          </Chip>
        ))}
      </Group>
      {kind === 'vacancy' ? (
        <VacancyFields {...props} />
      ) : (
        <>
          <TopicField topic={draft.topic} error={faults.topic} onChange={(topic) => onChange({ topic })} />
          {kind !== 'each' && <PatternFields {...props} />}
          <Conditions
            legend={kind === 'each' ? t('Only if') : t('For every step, only if')}
            none={
              kind === 'each' ? t('With no conditions, you hear of all that happens there.') : t('No more conditions.')
            }
            rows={draft.filter}
            faultAt={(index) => faults[`filter.${index}`]}
            onChange={(filter) => onChange({ filter })}
          />
        </>
      )}
      {whole && (
        <Input.Error role="alert" fz="sm">
          {whole}
        </Input.Error>
      )}
    </>
  );
}
