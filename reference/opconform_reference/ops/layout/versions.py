"""The versions that several ops of this family have in common."""

from opconform_reference.core.dtypes import ALL, BF16, CLASSIC

SINCE_13 = {13: CLASSIC | BF16}
SINCE_21 = dict.fromkeys((21, 23, 24), ALL)
