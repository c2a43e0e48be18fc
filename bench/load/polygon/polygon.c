// A Polygon package, full or standard, from its problem.xml.
#include "load/polygon/polygon.h"
#include "load/polygon/descriptor.h"

#include <libxml/parser.h>

typedef struct Element {
  const Descriptor *xml;
  xmlNode *node;
} Element;

static const Program *validator_of(const void *element, const char *name) {
  (void)name;
  return polygon_helper(((const Element *)element)->xml, ((const Element *)element)->node,
                        "validator");
}

static void read_validators(const Descriptor *xml, xmlNode *problem) {
  FOR_EVERY(node, xml_elements(xml, problem, "assets/validators/validator | assets/validator")) {
    add_validator(xml->contents, validator_of, &(Element){xml, node},
                  xml_value(xml, node, "source/@path")->text, 0);
  }
}

static void read_judging(const Descriptor *xml, xmlNode *problem) {
  Contents *const contents = xml->contents;
  const Elements sets = xml_elements(xml, problem, "judging/testset[@name='tests']");
  if (sets.count == 0) {
    refuse_setting(xml_value(xml, problem, "judging"),
                   "expected a testset named 'tests' in <judging>");
    return;
  }
  contents->task.outline.limits = polygon_limits(xml, sets.items[0], (Limits){0});
  set_file_names(contents, xml_value(xml, problem, "judging/@input-file")->text,
                 xml_value(xml, problem, "judging/@output-file")->text,
                 xml_value(xml, problem, "judging"));
  if (xml_elements(xml, problem, "assets/scorer").count > 0) {
    APPEND(contents->unapplied, "the package's scorer");
  }
}

// The interactor takes part in the runs that it lists, or else in the first. Older packages have
// only a tag, and then it takes part in both.
static void read_runs(const Descriptor *xml, xmlNode *problem) {
  const Elements interactors = xml_elements(xml, problem, "assets/interactor");
  const Setting *const stated = xml_value(xml, problem, "judging/@run-count");
  const uint32_t counted = setting_passes(setting_is_empty(stated) ? NULL : stated, 1);
  const bool is_tagged =
      xml_elements(
          xml, problem,
          "tags/tag[@value='run-twice'] | "
          "properties/property[@name='run-twice' or @name='multipass'][not(@value='false')]")
          .count > 0;
  const uint32_t passes = counted == 1 && is_tagged ? 2 : counted;
  if (interactors.count == 0) {
    if (passes > 1) {
      set_testlib_referee(xml->contents, NULL, 0, passes);
    }
    return;
  }
  const size_t listed = xml_elements(xml, interactors.items[0], "runs/run").count;
  if (listed > passes ||
      xml_elements(xml, interactors.items[0], format("runs/run[not(. <= %zu)]", listed)).count >
          0) {
    refuse_setting(xml_value(xml, interactors.items[0], "runs"),
                   "the interactor's runs must be the first of the problem's %u", passes);
  }
  const uint32_t unlisted = counted == 1 ? passes : 1;
  set_testlib_referee(xml->contents, polygon_helper(xml, interactors.items[0], "interactor"),
                      listed > 0 ? (uint32_t)listed : unlisted, passes);
}

static const char *why_not_polygons(const xmlDoc *document, const xmlError *error) {
  if (document != NULL) {
    return "it has a DOCTYPE";
  }
  return error != NULL ? trim(error->message) : "it is empty";
}

void read_polygon(Contents *contents) {
  if (!check_readable(inside(contents, DESCRIPTOR), contents->task.error)) {
    return;
  }
  size_t size;
  const char *const bytes = read_bytes(inside(contents, DESCRIPTOR), &size);
  xmlDoc *const document = xmlReadMemory(bytes, (int)size, NULL, NULL,
                                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  const xmlError *const error = xmlGetLastError();
  if (document == NULL || document->intSubset != NULL) { // Polygon declares no entities
    refuse_setting(&(Setting){.file = shown_path(contents, DESCRIPTOR),
                              .line = error != NULL ? (size_t)error->line : 1,
                              .error = contents->task.error},
                   "this is not Polygon's XML: %s", why_not_polygons(document, error));
    xmlFreeDoc(document);
    return;
  }
  Descriptor *const xml = NEW(
      Descriptor, {.contents = contents, .paths = require_memory(xmlXPathNewContext(document))});
  xmlNode *const problem = xml->problem = xmlDocGetRootElement(document);
  contents->task.outline.summary = "a Polygon package";
  read_judging(xml, problem);
  const Elements resources = xml_elements(xml, problem, "files/resources/file");
  xml->includes = WORDS("files");
  FOR_EVERY(resource, resources) {
    words_add_once(&xml->includes, parent_folder(polygon_path(xml_value(xml, resource, "@path"))));
  }
  read_runs(xml, problem);
  read_validators(xml, problem);
  read_polygon_tests(xml);
  const Elements checkers = xml_elements(xml, problem, "assets/checker");
  if (checkers.count > 0) {
    CustomChecker *const checker = set_checker_program(
        contents, polygon_helper(xml, checkers.items[0], "checker"), CONVENTION_TESTLIB);
    checker->gives_percent = same_text(
        xml_value(xml, problem, "judging/@treat-points-from-checker-as-percent")->text, "true");
  }
  read_polygon_solutions(xml);
  xmlXPathFreeContext(xml->paths);
  xmlFreeDoc(document);
}
