#include "formats/svg/css.h"

#define AS_DEFINITION(id, name, role, traits, keywords)                                                      \
    {name, sizeof(name) - 1, ROLE_##role, traits, keywords},
const css_definition css_definitions[CSS_PROPERTY_COUNT] = {CSS_PROPERTIES(AS_DEFINITION)};

static const char colour_names[] =
    "black white red blue green gray grey yellow orange purple lime silver aliceblue antiquewhite aqua "
    "aquamarine azure beige bisque blanchedalmond blueviolet brown burlywood cadetblue chartreuse chocolate "
    "coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey "
    "darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen "
    "darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey "
    "dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod greenyellow "
    "honeydew hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue "
    "lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon "
    "lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow limegreen linen "
    "magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue "
    "mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite "
    "navy oldlace olive olivedrab orangered orchid palegoldenrod palegreen paleturquoise palevioletred "
    "papayawhip peachpuff peru pink plum powderblue rebeccapurple rosybrown royalblue saddlebrown salmon "
    "sandybrown seagreen seashell sienna skyblue slateblue slategray slategrey snow springgreen steelblue "
    "tan teal thistle tomato turquoise violet wheat whitesmoke yellowgreen accentcolor accentcolortext "
    "activetext buttonborder buttonface buttontext canvas canvastext field fieldtext graytext highlight "
    "highlighttext linktext mark marktext selecteditem selecteditemtext visitedtext window windowtext";

css_property css_property_named(slice name) {
    css_property property = 0;
    while (property < CSS_PROPERTY_COUNT && (css_definitions[property].length != slice_length(name) ||
                                             !slice_is_name(name, css_definitions[property].name)))
        property++;
    return property;
}

int css_choice(const css_style *style, css_property property) {
    return css_is_set(style, property)
               ? place_among(style->values[property], css_definitions[property].keywords)
               : 0;
}

double css_fraction(slice value) {
    double number = 1;
    const char *end = value.start == value.end ? value.end : decimal_scan(value, &number);
    if (end == value.end)
        return number;
    return end && slice_is((slice){end, value.end}, "%") ? number / 100 : NAN;
}

static double alpha_of_digits(slice digits) {
    size_t count = 0, zeros = 0;
    for (const char *at = digits.start;
         at < digits.end && (is_digit(*at) || (is_letter(*at) && (*at | 0x20) <= 'f')); at++, count++)
        zeros = *at == '0' ? zeros + 1 : 0;
    if (count != slice_length(digits) || (count != 3 && count != 4 && count != 6 && count != 8))
        return NAN;
    return count % 4 != 0 || zeros < count / 4;
}

double css_alpha(slice colour) {
    slice name, arguments;
    colour = take_until(&colour, " "); /* an ICC colour may follow */
    if (slice_starts_with(colour, "#"))
        return alpha_of_digits((slice){colour.start + 1, colour.end});
    if (!take_call(&colour, &name, &arguments))
        return slice_is_name(colour, "transparent") ? 0 : place_among(colour, colour_names) >= 0 ? 1 : NAN;
    if (slice_is_name(name, "light-dark")) {
        slice light = take_until(&arguments, ",");
        return slice_starts_with(light, "light-dark") ? NAN : css_alpha(light);
    }
    if (place_among(name, "rgb rgba hsl hsla hwb lab lch oklab oklch color") < 0)
        return NAN;
    slice parts = take_until(&arguments, "/");
    for (int i = 0; i < 3; i++)
        take_until(&parts, ",");
    return css_fraction(slice_trim(slice_length(arguments) > 0 ? arguments : parts));
}

bool css_is_valid(css_property property, slice value) {
    const css_definition *known = &css_definitions[property];
    if (value.start == value.end)
        return false;
    if (!known->keywords || known->traits & UNAPPLIED || place_among(value, known->keywords) >= 0)
        return true;
    slice rest = value;
    take_name(&rest);
    bool is_word = is_letter(*value.start) && rest.start == rest.end;
    if (known->traits & COLOUR && (is_word || *value.start == '#') && !isnan(css_alpha(value)))
        return true;
    if (is_word)
        return place_among(value, "inherit initial unset revert") >= 0;
    return !(known->traits & ONLY_KEYWORDS) && *value.start != '#' &&
           !(property == CSS_MITERLIMIT && !is_letter(*value.start) &&
             !(is_digit(value.end[-1]) && css_fraction(value) >= 1));
}
