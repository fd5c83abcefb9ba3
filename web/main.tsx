import "@mantine/core/styles.layer.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/messages.css";
import "./styles/pictures.css";
import "./styles/work.css";
import "./styles/jobs.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./live/query-client.js";
import { App } from "./shell/app.js";
import { theme } from "./styles/theme.js";
import { Boundary } from "./ui/boundary.js";
import { Broken } from "./ui/states.js";

createRoot(document.getElementById("root") as HTMLElement).render(
  // The content security policy allows no inline style sheet, so theme.css holds the variables.
  <MantineProvider theme={theme} defaultColorScheme="auto" withCssVariables={false} withGlobalClasses={false}>
    <QueryClientProvider client={queryClient}>
      <Boundary fallback={<Broken />}>
        <App />
      </Boundary>
    </QueryClientProvider>
  </MantineProvider>,
);
