import { createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "indigo",
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Badge: { defaultProps: { variant: "light", size: "sm", radius: "sm", tt: "none", fw: 600, component: "span" } },
    Button: { defaultProps: { size: "xs" } },
    // Locking the scroll adds an inline style sheet, and the page's body never scrolls.
    Modal: { defaultProps: { lockScroll: false, radius: "md", closeButtonProps: { "aria-label": "Close" } } },
    Drawer: { defaultProps: { lockScroll: false } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
  },
});
