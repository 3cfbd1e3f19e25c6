/** Words that make a question of a name, unless a verb comes before them: `light_is_on`, but not `set_is_active`. */
export const AUXILIARIES = "is are was were has have does did can should exists";

/** Words that make a question of the name that they open: `who_owns_file`, `latest_deploy`. */
export const QUESTION_OPENERS =
  "what whats which who when where why how current latest last recent previous upcoming pending active available all my total num status info";

/** What is reported of a thing or of a deed: `order_status`, `refund_history`. */
export const REPORTS = "status state history progress info information detail details stats statistics eta";

/** Other information. After a verb it is that verb's object: `upload_content`. */
export const FACTS =
  "summary overview content metadata log result output report metrics usage health balance total size level version availability price rate list";
