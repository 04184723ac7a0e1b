# Run as a script: writes INPUT's bytes, and a zero, to OUTPUT as the items of a C array.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${OUTPUT} "${bytes}0\n")
