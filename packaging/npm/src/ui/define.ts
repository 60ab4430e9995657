import "../../../../www/ui/timra-ui.ts";
import "../../../../www/ui/timra-page.ts";
