import { z } from 'zod';
import { role } from '../directory.js';
import { id, line, name } from '../text.js';
import { newPassword, userView } from './directory.js';
import { time } from './fields.js';

export const newApiKey = z.strictObject({
  name,
  role,
  hotelId: id.optional().meta({ description: 'Without one, the role holds across the chain.' }),
  expires: time.meta({
    description: "ISO 8601. Without an offset it is in the hotel's zone, or in UTC for the chain.",
  }),
});
export type NewApiKey = z.infer<typeof newApiKey>;

export const apiKeyView = z.object({
  id,
  name: z.string(),
  role,
  hotelId: id.optional(),
  made: z.string(),
  expires: z.string(),
  status: z.enum(['active', 'expired', 'revoked']),
  secret: z.string().optional().meta({ description: 'The bearer token. Only the request that made the key gets it.' }),
});
export type ApiKeyView = z.infer<typeof apiKeyView>;

export const inviting = z.strictObject({
  mail: z.boolean().default(true).meta({ description: 'With false, it only gives the link.' }),
});
export type Inviting = z.input<typeof inviting>;

export const invitationView = z.object({
  link: z.string().meta({ description: 'Only a path, if the site has not been told its public URL.' }),
  expires: z.string(),
  mail: z.enum(['sent', 'failed', 'no-server', 'no-address', 'not-asked']),
});
export type InvitationView = z.infer<typeof invitationView>;

export const addedUserView = userView.extend({ invitation: invitationView.optional() });
export type AddedUserView = z.infer<typeof addedUserView>;

export const passwordReset = z.strictObject({ username: line(320).meta({ description: 'Or their mail address.' }) });
export type PasswordReset = z.infer<typeof passwordReset>;

export const passwordResetsView = z.object({ available: z.boolean() });
export type PasswordResetsView = z.infer<typeof passwordResetsView>;

export const resetAskedView = z.object({ status: z.literal('asked') });
export type ResetAskedView = z.infer<typeof resetAskedView>;

export const passwordLink = z.strictObject({
  token: z.string().max(300).meta({ description: 'What follows the # in the link.' }),
});
export type PasswordLink = z.infer<typeof passwordLink>;

export const passwordLinkView = userView.pick({ username: true, name: true, invited: true });
export type PasswordLinkView = z.infer<typeof passwordLinkView>;

export const passwordChoice = passwordLink.extend({ password: newPassword });
export type PasswordChoice = z.infer<typeof passwordChoice>;
