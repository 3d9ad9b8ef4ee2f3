import sys

from dress.cli.main import main

sys.exit(main())
