import { Autocomplete } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../../api/queries.js';
import { LimitRule } from './LimitRule.js';
import { Row, Section, type Editing } from './Rule.js';

/** The rules by which a room is freed or passed on without anyone's doing. */
export function Releases({ editing }: { editing: Editing }): ReactNode {
  const { draft, set, faults, ofRoom } = editing;
  const { data: site } = useQuery(read('GET /sites', {}));
  return (
    <Section title={t('No-shows and the waitlist')}>
      <LimitRule
        editing={editing}
        field="checkInMinutes"
        units={['minutes', 'hours']}
        empty={t('Off')}
        label={t('Release no-shows after')}
        about={t('A meeting that is not checked in this long after its start frees its room. Paid functions never do.')}
      />
      {!ofRoom && (
        <Row
          label={t('Site that takes check-ins')}
          about={t('Only this site releases no-shows, so that none is released while the hotel is cut off.')}
          fault={faults.site}
        >
          <Autocomplete
            aria-label={t('Site that takes check-ins')}
            placeholder={t('Any site')}
            w={250}
            maxLength={64}
            autoCapitalize="none"
            data={site ? [site.name] : []}
            description={site && t('You are using the site "{{name}}".', { name: site.name })}
            inputWrapperOrder={['input', 'description']}
            error={'site' in faults}
            value={draft.site}
            onChange={(name) => set({ site: name })}
          />
        </Row>
      )}
      <LimitRule
        editing={editing}
        field="offerMinutes"
        units={['minutes', 'hours', 'days']}
        empty=""
        label={t('An offer lasts')}
        about={t('How long a freed slot is held for the first on the waitlist, before it goes to the next.')}
      />
    </Section>
  );
}
