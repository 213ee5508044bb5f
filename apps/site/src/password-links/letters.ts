import type { UserView } from '@roomlog/contracts';
import type { Letter } from '../mail/letter.js';

type Reader = Pick<UserView, 'name' | 'username'>;

const fromRoomlog = ({ username }: Reader): Pick<Letter, 'hotel' | 'facts'> => ({
  hotel: 'Roomlog',
  facts: [{ label: 'Username', value: username }],
});

export function invitationLetter(reader: Reader, inviter: string, url: string): Letter {
  return {
    ...fromRoomlog(reader),
    subject: 'You are invited to Roomlog',
    heading: 'Welcome',
    tone: 'good',
    paragraphs: [
      `Dear ${reader.name},`,
      `${inviter} has given you an account at Roomlog, where meeting rooms are booked. Choose a password to begin.`,
    ],
    action: { label: 'Choose a password', url },
    smallPrint: 'The link works once, for seven days. If you did not expect this mail, you can ignore it.',
  };
}

export function resetLetter(reader: Reader, url: string): Letter {
  return {
    ...fromRoomlog(reader),
    subject: 'Choose a new password for Roomlog',
    heading: 'Forgot your password?',
    tone: 'notice',
    paragraphs: [
      `Dear ${reader.name},`,
      'Someone has asked for a new password for your account. Choosing one signs you out on all other devices.',
    ],
    action: { label: 'Choose a new password', url },
    smallPrint:
      'The link works once, for an hour. If it was not you who asked, ignore it: your password stays as it is.',
  };
}
