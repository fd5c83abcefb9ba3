/** The label of the token behind a link. Nobody knows its secret, so it signs nobody in. */
export const SLACK_TOKEN_LABEL = "Slack";

export const BOT_SCOPES = ["chat:write", "im:history", "im:write"];

/** The Slack app that the bridge expects. It sees nothing but its own direct messages. */
export const MANIFEST = {
  display_information: { name: "Constellation", description: "Decide on what your coding agents wait for" },
  features: {
    app_home: { home_tab_enabled: false, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    bot_user: { display_name: "Constellation", always_online: true },
  },
  oauth_config: { scopes: { bot: BOT_SCOPES } },
  settings: {
    event_subscriptions: { bot_events: ["message.im"] },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
    token_rotation_enabled: false,
  },
};
