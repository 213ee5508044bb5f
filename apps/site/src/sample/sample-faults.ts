import type { Furnishing } from './furnishing.js';

const FAULTS: [roomId: string, item: string | undefined, description: string, step?: 'assigned' | 'fixed'][] = [
  ['berlin-elm', 'Coffee', 'The machine leaks when it is full.', 'fixed'],
  ['berlin-linden', 'Projector', 'The picture flickers after about ten minutes.', 'assigned'],
  ['berlin-birch', undefined, 'The left blind is stuck half way.'],
];

export async function sampleFaults({ decide, admin }: Furnishing): Promise<void> {
  for (const [roomId, item, note, step] of FAULTS) {
    const { outcome } = await decide({ type: 'ReportFault', roomId, item, severe: false }, { note });
    const [event] = outcome.status === 'accepted' ? outcome.events : [];
    if (!event || !('fault' in event)) return;
    const fault = { roomId, faultId: event.fault.id };
    if (step === 'assigned') await decide({ type: 'AssignFault', ...fault, to: admin });
    if (step === 'fixed') await decide({ type: 'FixFault', ...fault, withNote: true }, { note: 'New seal.' });
  }
}
